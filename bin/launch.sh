# shellcheck shell=sh disable=SC2154
# Shared by the two launchers, which set $root to the checkout.

# Succeeds if the module's jar exists and no source is newer than the last build.
is_built() {
  stamp="$root/$1/target/lib"
  [ -f "$root/$1/target/$2.jar" ] && [ -d "$stamp" ] &&
    [ -z "$(find "$root/pom.xml" "$root"/appliance/*/pom.xml "$root"/appliance/*/src/main \
      "$root"/appliance/*/jvm.options "$root/$program/pom.xml" "$root/$program/src/main" \
      "$root/$1/pom.xml" "$root/$1/src/main" -type f -newer "$stamp" | head -n 1)" ]
}

build() {
  (
    cd "$root" || exit
    # Two launchers started together must not build at once.
    if command -v flock >/dev/null; then flock 9; fi
    is_built "$1" "$2" && exit
    echo "Building $2..."
    mvn --batch-mode --quiet -DskipTests -P'!lint' --projects "$1" --also-make package &&
      touch "$1/target/lib"
  ) 9<"$root/pom.xml" >&2 </dev/null
}

# launch PROGRAM MODULE JAR MAIN-CLASS ARGUMENT...
# PROGRAM is the folder with the program's source and JVM options. MODULE holds its main class.
launch() {
  program=$1 module=$2 jar=$3 main=$4
  shift 4
  is_built "$module" "$jar" || build "$module" "$jar" || exit
  # In the C locale, or one that is not installed, Java can read only ASCII arguments and file names.
  case "$(locale charmap 2>&1)" in ANSI* | *ASCII | *locale*) export LC_ALL=C.UTF-8 ;; esac
  # Native libraries load from here, so the temporary folder may be read-only or noexec.
  native="$root/$module/target/native"
  export LD_LIBRARY_PATH="$native${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
  # These end before the optimising compiler could earn its cost. Without it they take a third less CPU.
  case "$1" in
  status | check | why | entities | mark | reload | release | -h | --help | -V | --version) quick=-XX:TieredStopAtLevel=1 ;;
  *) quick= ;;
  esac
  # shellcheck disable=SC2086 # JAVA_OPTS is a list of words.
  exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" "@$root/$program/jvm.options" \
    "-Dpi4j.library.path=$native" $quick $JAVA_OPTS \
    -cp "$root/$module/target/$jar.jar:$root/$module/target/lib/*" "$main" "$@"
}
