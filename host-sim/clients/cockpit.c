/* Flies an ownship in a circle, lists its nearest contacts, and says who fires at it.
 *
 *   cc -O2 cockpit.c -o cockpit -lm && ./cockpit 127.0.0.1 3100 [FRAMES]
 */
#include "reckoner.h"

#include <math.h>

/* A level turn at 100 m/s, 2 km from 36 N 117 W or the local origin. The box works out the rest. */
static void fly(reckoner_own *own, const reckoner_header *frame) {
  const double radius_m = 2000, speed_m_s = 100, metres_a_degree = 110976;
  double turned = (double)frame->time_ns * 1e-9 * speed_m_s / radius_m;
  double east = -radius_m * cos(turned), north = radius_m * sin(turned);
  int local = frame->axes == RECKONER_LOCAL;
  own->time_ns = frame->time_ns;
  own->position[0] = local ? east : 36 + north / metres_a_degree;
  own->position[1] = local ? north : -117 + east / (metres_a_degree * 0.8126);
  own->position[2] = 1000;
  own->velocity[0] = (float)(speed_m_s * sin(turned));
  own->velocity[1] = (float)(speed_m_s * cos(turned));
  own->orientation[0] = (float)remainder(turned, 2 * RECKONER_PI);
  own->velocity[2] = own->orientation[1] = own->orientation[2] = 0;
  if (frame->axes == RECKONER_ECEF)
    reckoner_geodetic_to_ecef(own->position, own->velocity, own->orientation);
}

static void print_nearest(const reckoner_picture *picture, const reckoner_own *own) {
  struct { reckoner_contact contact; uint32_t index; } nearest[5 + 1];
  int count = 0;
  for (uint32_t i = 0; i < picture->header.index_limit; i++) {
    if (!picture->present[i]) continue;
    reckoner_contact contact = reckoner_contact_of(picture, i, own->position, own->velocity);
    int n = count < 5 ? count++ : count;
    for (; n > 0 && nearest[n - 1].contact.range_m > contact.range_m; n--) nearest[n] = nearest[n - 1];
    nearest[n].contact = contact;
    nearest[n].index = i;
  }
  printf("%u contacts\n", picture->header.entity_count);
  for (int n = 0; n < count; n++) {
    char marking[12];
    reckoner_contact contact = nearest[n].contact;
    printf("  %-11s range %6.0f m  bearing %03.0f  closure %4.0f m/s\n",
           reckoner_marking(&picture->descriptions[nearest[n].index], marking), contact.range_m,
           contact.bearing_rad * 180 / RECKONER_PI, contact.closure_m_s);
  }
}

static void print_firer(const reckoner_picture *picture, const reckoner_shot *fire) {
  char marking[12];
  int32_t i = reckoner_find(picture, fire->exercise, fire->firer);
  if (i >= 0 && *reckoner_marking(&picture->descriptions[i], marking)) printf("fired at by %s\n", marking);
  else printf("fired at by %d:%d:%d\n", fire->firer.site, fire->firer.application, fire->firer.entity);
}

int main(int argc, char **argv) {
  reckoner_client box;
  reckoner_own own = {.id = {1, 99, 1}, .force = 1, .marking = "OWNSHIP", .type = {1, 2, 225, 1, 3, 0, 0}};
  const reckoner_picture *picture = &box.picture;
  long frames = argc > 3 ? atol(argv[3]) : -1;
  int64_t next_print_ns = 0;
  if (argc < 3) return fprintf(stderr, "usage: %s HOST PORT [FRAMES]\n", argv[0]), 2;
  reckoner_connect(&box, argv[1], argv[2]); /* If this fails, so does reckoner_next. */
  for (; frames != 0 && reckoner_next(&box, RECKONER_FOREVER) > 0; frames--) {
    fly(&own, &picture->header);
    if (reckoner_publish(&box, &own) < 0) break;
    for (uint32_t n = 0; n < picture->shot_count; n++)
      if (picture->shots[n].kind == RECKONER_FIRE && reckoner_same_id(picture->shots[n].target, own.id))
        print_firer(picture, &picture->shots[n]);
    if (picture->header.time_ns >= next_print_ns) {
      print_nearest(picture, &own);
      next_print_ns = picture->header.time_ns + 1000000000;
    }
    fflush(stdout);
  }
  if (frames != 0) fprintf(stderr, "%s:%s: %s\n", argv[1], argv[2], box.error);
  reckoner_close(&box);
  return frames != 0;
}
