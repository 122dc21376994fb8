@echo off
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
"%java%" "@%~dp0..\reckoner-sim.options" %JAVA_OPTS% -cp "%~dp0..\lib\*" dev.reckoner.sim.bench.SimWithBench %*
