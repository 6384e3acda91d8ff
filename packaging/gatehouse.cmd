@echo off
rem The command line of the packaged app, on the app's own runtime.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Gatehouse.exe" "%~dp0..\app\dist\main\cli.js" %*
