/* Prints each removal and PDU as it comes, and a few entities once a second.
 *
 *   cc -O2 example.c -o example && ./example 127.0.0.1 3100 [FRAMES]
 */
#include "reckoner.h"

static void print_entities(const reckoner_picture *picture) {
  int shown = 0;
  printf("%u entities\n", picture->header.entity_count);
  for (uint32_t i = 0; i < picture->header.index_limit && shown < 5; i++) {
    if (picture->present[i]) {
      char marking[12];
      const double *at = picture->poses[i].position;
      printf("  %-11s %.6f %.6f %.6f\n", reckoner_marking(&picture->descriptions[i], marking),
             at[0], at[1], at[2]);
      shown++;
    }
  }
}

static void print_news(reckoner_picture *picture) {
  const uint8_t *pdu;
  uint32_t length;
  for (uint32_t n = 0; n < picture->header.removal_count; n++) {
    reckoner_id id = picture->removals[n].id;
    printf("removed %d:%d:%d\n", id.site, id.application, id.entity);
  }
  while ((pdu = reckoner_next_pdu(picture, &length))) printf("PDU of type %d\n", pdu[2]);
}

int main(int argc, char **argv) {
  reckoner_client box;
  long frames = argc > 3 ? atol(argv[3]) : -1;
  int64_t next_print_ns = 0;
  if (argc < 3) {
    fprintf(stderr, "usage: %s HOST PORT [FRAMES]\n", argv[0]);
    return 2;
  }
  reckoner_connect(&box, argv[1], argv[2]); /* If this fails, so does reckoner_next. */
  for (; frames != 0 && reckoner_next(&box, RECKONER_FOREVER) > 0; frames--) {
    print_news(&box.picture);
    if (box.picture.header.time_ns >= next_print_ns) {
      print_entities(&box.picture);
      next_print_ns = box.picture.header.time_ns + 1000000000;
    }
  }
  if (frames != 0) fprintf(stderr, "%s:%s: %s\n", argv[1], argv[2], box.error);
  reckoner_close(&box);
  return frames != 0;
}
