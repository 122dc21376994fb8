<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.reckoner</groupId>
    <artifactId>reckoner-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>reckoner-deploy</artifactId>
  <description>The Debian package, the archive for PCs, and the system tests</description>

  <dependencies>
    <dependency>
      <groupId>dev.reckoner</groupId>
      <artifactId>reckoner-sim</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.reckoner</groupId>
      <artifactId>reckoner-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
