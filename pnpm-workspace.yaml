packages:
  - packages/*
  - apps/*
  - examples/*
  - test/release
  - tools
engineStrict: true
confirmModulesPurge: false
onlyBuiltDependencies:
  - esbuild
overrides:
  # Later releases need Node 22.
  knip>strip-json-comments: 5.0.3
