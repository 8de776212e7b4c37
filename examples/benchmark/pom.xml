<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.handovarr</groupId>
    <artifactId>handovarr-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>benchmark</artifactId>
  <description>Measures requests, time and memory. The build compiles it, and never runs it.</description>

  <properties>
    <module.name>io.github.handovarr.benchmark</module.name>
    <jmh.version>1.37</jmh.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.handovarr</groupId>
      <artifactId>runner</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.handovarr</groupId>
      <artifactId>sandbox</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/benchmark.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <!-- The product is left out: it is measured as packaged, from the runner's jar. -->
              <artifactSet>
                <includes>
                  <include>io.github.handovarr:sandbox</include>
                  <include>org.openjdk.jmh:jmh-core</include>
                  <include>net.sf.jopt-simple:jopt-simple</include>
                  <include>org.apache.commons:commons-math3</include>
                </includes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
