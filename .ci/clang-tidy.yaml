# Boards are at most 22x22, so index arithmetic in `int` cannot overflow; and a judge takes an
# escaped exception for the failure that it is.
Checks: >
  clang-analyzer-*, bugprone-*, performance-*,
  -bugprone-easily-swappable-parameters,
  -bugprone-exception-escape,
  -bugprone-implicit-widening-of-multiplication-result
WarningsAsErrors: '*'
