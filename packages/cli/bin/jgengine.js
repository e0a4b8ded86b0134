#!/usr/bin/env node
// Package managers link a command only if its file exists when they install, which is before `dist` is built.
import "../dist/main.js";
