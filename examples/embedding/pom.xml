<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.handovarr</groupId>
    <artifactId>handovarr-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>embedding</artifactId>
  <description>Handovarr as a library.</description>

  <properties>
    <module.name>io.github.handovarr.embedding</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.handovarr</groupId>
      <artifactId>runner</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.handovarr</groupId>
      <artifactId>sandbox</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The snippet keeps its ledger in ./data. -->
          <workingDirectory>${project.build.directory}</workingDirectory>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
