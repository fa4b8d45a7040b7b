@echo off
rem Double-click this on Windows. It finds Python and opens the app. Arguments go to start.py instead.
setlocal
chcp 65001 >nul
title llk-bot
set "WHAT=app"
if not "%~1"=="" set "WHAT="
if not exist "%~dp0start.py" goto unpacked

rem Each is tried, as Windows has a python.exe that only opens its store. tomllib came with 3.11.
set "NEW_ENOUGH=import tomllib"
set "PYTHON=py -3"
%PYTHON% -c "%NEW_ENOUGH%" >nul 2>nul
if "%errorlevel%"=="0" goto found
set "PYTHON=python"
%PYTHON% -c "%NEW_ENOUGH%" >nul 2>nul
if "%errorlevel%"=="0" goto found

echo 没有找到 Python 3.11 或更新的版本。请到下面的网址下载并安装，然后再双击本文件。
echo Python 3.11 or later was not found. Install it from this address, then double-click this file again.
echo.
echo     https://www.python.org/downloads/
goto failed

:unpacked
echo 请先把整个压缩包解压出来，再双击文件夹里的本文件。
echo Unpack the whole zip first, then double-click this file in its folder.
goto failed

:found
echo 正在启动。第一次需要联网安装，要等几分钟。使用期间请不要关闭这个窗口。
echo Starting. The first time needs the network, and takes a few minutes. Keep this window open.
%PYTHON% "%~dp0start.py" %WHAT% %*
if "%errorlevel%"=="0" exit /b 0
if not defined WHAT exit /b %errorlevel%

:failed
echo.
if defined WHAT pause
exit /b 4
