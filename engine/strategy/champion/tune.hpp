#pragma once
#include <cstdlib>
inline float tuned(const char* n, float d) { const char* v = std::getenv(n); return v ? (float)std::atof(v) : d; }
#define TUNE(name, value) ([] { static const float v = tuned("T_" #name, value); return v; }())
