package dev.reckoner.system;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.conditions.ArchConditions.accessTargetWhere;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchCondition;
import dev.reckoner.testing.Needs;
import java.net.URI;
import java.nio.file.Files;
import java.time.InstantSource;
import java.util.List;
import java.util.Timer;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the direction in which the product's modules and packages depend on each other. */
final class ArchitectureTest {
  /** The classes of tests, and those that JMH writes, are not the product's. */
  private static final Pattern NOT_PRODUCT =
      Pattern.compile("/test-classes/|-tests\\.jar!|/jmh_generated/");

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(location -> !NOT_PRODUCT.matcher(location.asURI().toString()).find())
          .importPackages("dev.reckoner");

  /** The gateway's packages, from the top. A package may not use one in a layer above its own. */
  private static final List<List<String>> GATEWAY_LAYERS =
      List.of(
          List.of("cli"),
          List.of("report", "capacity"),
          List.of("admin", "telemetry", "panel", "doctor", "inspect"),
          List.of("record"),
          List.of("runtime"),
          List.of("net"),
          List.of("config"));

  @Test
  void everyModuleIsLookedAt() {
    assertThat(PRODUCT.stream().map(ArchitectureTest::module).distinct())
        .contains(
            "appliance/wire",
            "appliance/core",
            "appliance/files",
            "appliance/gateway",
            "host-sim",
            "host-sim/bench",
            "deploy");
  }

  @Test
  void noPackageLiesOnACycle() {
    slices().matching("dev.reckoner.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void coreAndWireHaveNoSocket() {
    noClasses()
        .that(inModule("appliance/core", "appliance/wire"))
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("io.netty..", "java.nio.channels..", "javax.net..")
                .or(nameMatching("java\\.net\\.\\w*(Socket|Connection)")))
        .check(PRODUCT);
  }

  @Test
  void coreAndWireHaveNoThread() {
    noClasses()
        .that(inModule("appliance/core", "appliance/wire"))
        .should()
        .dependOnClassesThat(
            assignableTo(Thread.class)
                .or(assignableTo(Executor.class))
                .or(assignableTo(Future.class))
                .or(assignableTo(Timer.class))
                .or(assignableTo(LockSupport.class)))
        .orShould(callMethodsNamed("java\\.util\\..*\\.parallel\\w*"))
        .check(PRODUCT);
  }

  @Test
  void coreAndWireReadNoClock() {
    noClasses()
        .that(inModule("appliance/core", "appliance/wire"))
        .should(
            callMethodsNamed(
                "java\\.lang\\.System\\.(nanoTime|currentTimeMillis)|java\\.time\\..*\\.now"))
        .orShould()
        .dependOnClassesThat(
            assignableTo(InstantSource.class)
                .or(nameMatching("java\\.util\\.(Date|Calendar)|org\\.agrona\\..*Clock")))
        .check(PRODUCT);
  }

  @Test
  void theClientSeesOnlyWireAndNetty() {
    DescribedPredicate<JavaClass> client =
        inModule("appliance/client").or(resideInAPackage("dev.reckoner.client.."));
    classes()
        .that(client)
        .should()
        .onlyDependOnClassesThat(
            client
                .or(inModule("appliance/wire"))
                .or(resideInAnyPackage("io.netty..", "java..", "org.jspecify..")))
        .check(PRODUCT);
  }

  @Test
  void theGatewaysPackagesUseNoneAboveThem() {
    for (int layer = 1; layer < GATEWAY_LAYERS.size(); layer++) {
      noClasses()
          .that(inLayers(layer, layer + 1))
          .should()
          .dependOnClassesThat(inLayers(0, layer))
          .check(PRODUCT);
    }
  }

  @Test
  void whatAUserOfTheSimulatorDoesIsUsedByNothingBesideOrBelowIt() {
    for (String activity : List.of("exercise", "check", "predict", "watch")) {
      String own = "dev.reckoner.sim." + activity + "..";
      classes()
          .that()
          .resideInAPackage(own)
          .should()
          .onlyHaveDependentClassesThat()
          .resideInAnyPackage(own, "dev.reckoner.sim", "dev.reckoner.sim.bench..")
          .check(PRODUCT);
    }
  }

  @Test
  void everyPackageSaysItsJob() {
    assertThat(
            PRODUCT.stream()
                .map(
                    type ->
                        module(type)
                            + "/src/main/java/"
                            + type.getPackageName().replace('.', '/')
                            + "/package-info.java")
                .distinct()
                .filter(file -> !Files.exists(Needs.ROOT.resolve(file))))
        .isEmpty();
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            PRODUCT.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  private static DescribedPredicate<JavaClass> inLayers(int from, int until) {
    return resideInAnyPackage(
        GATEWAY_LAYERS.subList(from, until).stream()
            .flatMap(List::stream)
            .map(name -> "dev.reckoner." + name + "..")
            .toArray(String[]::new));
  }

  /** A method reference counts as a call. The pattern matches the class's name and the method's. */
  private static ArchCondition<JavaClass> callMethodsNamed(String pattern) {
    return accessTargetWhere(
        describe(
            "the method is " + pattern,
            access ->
                (access.getTargetOwner().getName() + "." + access.getName()).matches(pattern)));
  }

  private static DescribedPredicate<JavaClass> inModule(String... folders) {
    return describe(
        "are in " + String.join(" or ", folders),
        type -> List.of(folders).contains(module(type.getBaseComponentType())));
  }

  /** The folder of the module that built this class, or nothing if it is a library's. */
  private static String module(JavaClass type) {
    String file = type.getSource().map(source -> source.getUri().toString()).orElse("");
    int target = file.lastIndexOf("/target/");
    if (target < 0 || !type.getPackageName().startsWith("dev.reckoner")) {
      return "";
    }
    URI folder = URI.create(file.substring(file.indexOf("file:"), target));
    return Needs.ROOT.toUri().relativize(folder).getPath();
  }
}
