<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.handovarr</groupId>
    <artifactId>handovarr-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>arr-client</artifactId>
  <description>A client for Sonarr, Radarr, Lidarr, Readarr and Whisparr.</description>

  <properties>
    <module.name>io.github.handovarr.arr</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.handovarr</groupId>
      <artifactId>handoff-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.handovarr</groupId>
      <artifactId>http-support</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.handovarr</groupId>
      <artifactId>handoff-core</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>io.github.handovarr</groupId>
      <artifactId>sandbox</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.squareup.okhttp3</groupId>
      <artifactId>mockwebserver3</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
