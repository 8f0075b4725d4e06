<!-- scripts/lint fetches Java's linter with it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>sutdahost</groupId>
  <artifactId>lint</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>com.puppycrawl.tools</groupId>
      <artifactId>checkstyle</artifactId>
      <version>12.3.1</version>
    </dependency>
  </dependencies>
</project>
