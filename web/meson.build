# engine.js and engine.wasm. web/Makefile makes the package around them.
executable('engine', files('wasm/bridge.c', 'wasm/webgl.c'),
  dependencies: molten_dep,
  link_args: [
    '-Oz', '--no-entry', '-sMODULARIZE', '-sEXPORT_ES6', '-sUSE_ES6_IMPORT_META=0', '-sENVIRONMENT=web',
    '-sFILESYSTEM=0', '-sDYNAMIC_EXECUTION=0', '-sTEXTDECODER=2', '-sINCOMING_MODULE_JS_API=instantiateWasm',
    '-sEXPORTED_RUNTIME_METHODS=ccall,GL',
    '-sMALLOC=emmalloc', '-sTOTAL_STACK=256KB', '-sINITIAL_MEMORY=2MB', '-sALLOW_MEMORY_GROWTH',
    '-sMAXIMUM_MEMORY=256MB', '-sJS_MATH',
    '-sMIN_WEBGL_VERSION=2', '-sMAX_WEBGL_VERSION=2', '-sGL_TRACK_ERRORS=0', '-sGL_POOL_TEMP_BUFFERS=0',
    '-sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0', '-sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0',
  ],
)
