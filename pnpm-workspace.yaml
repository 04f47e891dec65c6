packages:
  - packages/*
  - apps/*
engineStrict: true
confirmModulesPurge: false
onlyBuiltDependencies:
  - esbuild
