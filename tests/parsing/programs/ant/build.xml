<project default="test">
  <path id="jars">
    <fileset dir="/usr/share/java" includes="junit4.jar hamcrest.jar"/>
    <pathelement path="."/>
  </path>
  <target name="test">
    <javac srcdir="shop" destdir="." classpathref="jars" includeantruntime="false" debug="true"/>
    <junit printsummary="yes" failureproperty="failed">
      <classpath refid="jars"/>
      <formatter type="${style}" usefile="false"/>
      <formatter type="xml"/>
      <test name="shop.CartTest"/>
    </junit>
    <fail if="failed" message="Tests failed"/>
  </target>
</project>
