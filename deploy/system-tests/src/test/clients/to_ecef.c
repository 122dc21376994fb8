/* Prints each geodetic pose of its input in ECEF. A pose is a position, a velocity and an orientation. */
#include "reckoner.h"

int main(void) {
  double p[3];
  float v[3], o[3];
  while (scanf("%lf %lf %lf %f %f %f %f %f %f", p, p + 1, p + 2, v, v + 1, v + 2, o, o + 1, o + 2) == 9) {
    reckoner_geodetic_to_ecef(p, v, o);
    printf("%.17g %.17g %.17g %.9g %.9g %.9g %.9g %.9g %.9g\n", p[0], p[1], p[2], v[0], v[1], v[2], o[0], o[1], o[2]);
  }
  return 0;
}
