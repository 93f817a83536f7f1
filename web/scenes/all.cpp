// The four scenes as one translation unit, so that the library's headers are compiled once.
#include "car.cpp"
#include "crowd.cpp"
#include "fleet.cpp"
#include "mesh.cpp"
