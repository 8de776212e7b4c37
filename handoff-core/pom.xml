<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.handovarr</groupId>
    <artifactId>handovarr-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>handoff-core</artifactId>
  <description>Everything that decides, and the engine that drives a cycle. No I/O and no run-time dependency.</description>

  <properties>
    <module.name>io.github.handovarr.core</module.name>
    <!-- The simulation makes much short-lived garbage, which this collector clears at the least cost. -->
    <argLine>-XX:+UseParallelGC</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.immutables</groupId>
      <artifactId>value-annotations</artifactId>
      <version>${immutables.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- For the tests, which are no part of the module. -->
          <useModulePath>false</useModulePath>
        </configuration>
      </plugin>
      <!-- The contract of each port, which the adapters' tests extend, and the world that gives them ledgers. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>contracts</id>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <includes>
                <include>io/github/handovarr/contract/**</include>
                <include>io/github/handovarr/world/**</include>
                <include>io/github/handovarr/Schedulers.class</include>
              </includes>
              <archive>
                <manifestEntries>
                  <Automatic-Module-Name>io.github.handovarr.contract</Automatic-Module-Name>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Mutation testing, outside the usual build: mvn -pl handoff-core -Ppit test-compile -->
    <profile>
      <id>pit</id>
      <properties>
        <pit.classes>io.github.handovarr.internal.*,io.github.handovarr.reconcile.*,io.github.handovarr.policy.*</pit.classes>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <targetClasses>${pit.classes}</targetClasses>
              <excludedClasses>*.Immutable*</excludedClasses>
              <!-- Not the simulation: each of its runs reaches nearly every mutant, and takes seconds. -->
              <targetTests>io.github.handovarr.scenario.*,io.github.handovarr.internal.*,io.github.handovarr.policy.*</targetTests>
              <!-- PIT starts every engine anew for each test, which takes longer than most of the tests do. -->
              <classpathDependencyExcludes>net.jqwik:jqwik-engine</classpathDependencyExcludes>
              <mutationThreshold>90</mutationThreshold>
              <threads>2</threads>
              <jvmArgs>-XX:TieredStopAtLevel=1,-Xms256m,-Xmx512m</jvmArgs>
              <outputFormats>HTML,XML</outputFormats>
            </configuration>
            <executions>
              <execution>
                <phase>test-compile</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
