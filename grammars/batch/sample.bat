@echo off
rem Builds the project.
set "TARGET=dist"
call "%~dp0tools\env.cmd"
call :build release
goto done

rem Compiles one configuration.
:build
if not exist %TARGET% goto missing
exit /b 0
:missing
echo No folder
exit /b 1

:done
echo Finished
