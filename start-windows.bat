@echo off
rem Double-click this file to start Bestfit on Windows.
setlocal
set "PYTHON=python"
where py >nul 2>nul && set "PYTHON=py -3"
%PYTHON% "%~dp0start.py" %*
if %errorlevel% neq 0 (
  echo Bestfit stopped. If Python is missing, get it from https://www.python.org/downloads/
  pause
)
