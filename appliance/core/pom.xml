<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.reckoner</groupId>
    <artifactId>reckoner-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>reckoner-core</artifactId>
  <description>Dead reckoning, the world and the feeds, with no sockets, threads or wall clock</description>

  <dependencies>
    <dependency>
      <groupId>dev.reckoner</groupId>
      <artifactId>reckoner-wire</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.agrona</groupId>
      <artifactId>agrona</artifactId>
      <version>2.6.0</version>
    </dependency>
    <dependency>
      <groupId>dev.reckoner</groupId>
      <artifactId>reckoner-wire</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>test-support</id>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
