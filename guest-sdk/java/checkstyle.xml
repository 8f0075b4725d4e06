<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileTabCharacter"/>
  <module name="NewlineAtEndOfFile"/>
  <module name="LineLength">
    <property name="max" value="110"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="RedundantImport"/>
    <module name="UnusedImports"/>
    <module name="ImportOrder"/>
    <module name="UnusedLocalVariable"/>

    <module name="ConstantName"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="ParameterName"/>
    <module name="TypeName"/>
    <module name="MethodName">
      <!-- Numfield's two hooks keep the names that its strategies have always had. -->
      <property name="format" value="^([a-z][a-zA-Z0-9]*|priv_init|initial_turn)$"/>
    </module>

    <module name="Indentation"/>
    <module name="ModifierOrder"/>
    <module name="WhitespaceAfter"/>
    <module name="WhitespaceAround"/>
    <module name="NeedBraces">
      <property name="allowSingleLineStatement" value="true"/>
    </module>

    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="FinalClass"/>
    <module name="HideUtilityClassConstructor"/>
    <module name="MissingOverride"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
  </module>
</module>
