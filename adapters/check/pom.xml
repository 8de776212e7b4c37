<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.handovarr</groupId>
    <artifactId>handovarr-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>check</artifactId>
  <description>Tests the services and the cleaner's rules, and pairs a qbit_manage config with Handovarr.</description>

  <properties>
    <module.name>io.github.handovarr.check</module.name>
    <!--
      The tests are over before the optimising compiler pays for itself. The JDK reads nodelay once, when its first
      HTTP server starts, which may not be the sandbox's; without it each reply waits 40 ms.
    -->
    <argLine>-XX:TieredStopAtLevel=1 -Dsun.net.httpserver.nodelay=true</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.handovarr</groupId>
      <artifactId>handoff-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.handovarr</groupId>
      <artifactId>config</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.handovarr</groupId>
      <artifactId>qbit-client</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.handovarr</groupId>
      <artifactId>transmission-client</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.handovarr</groupId>
      <artifactId>deluge-client</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.handovarr</groupId>
      <artifactId>arr-client</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.handovarr</groupId>
      <artifactId>sandbox</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
