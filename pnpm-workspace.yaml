packages:
  - packages/*
  - apps/*
  - examples/*
engineStrict: true
confirmModulesPurge: false
onlyBuiltDependencies:
  - esbuild
