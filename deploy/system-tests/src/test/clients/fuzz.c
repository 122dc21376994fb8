/* Gives the C client damaged frames, both directly and through a socket. Build it with sanitizers.
 *
 *   fuzz FRAMES SEED ROUNDS    damages a file of frames at random, and counts the outcomes
 *
 * With -DLIBFUZZER and clang's -fsanitize=fuzzer, it is a target for libFuzzer instead.
 */
#include "reckoner.h"

enum { MOST_BYTES = 1 << 16 };

static unsigned long frames_applied, frames_refused;
static volatile double sink;

/* Reads all that a host may. */
static void read_picture(reckoner_picture *p) {
  const double position[3] = {1, 2, 3};
  const float velocity[3] = {4, 5, 6};
  const uint8_t *pdu;
  uint32_t length, entities = 0;
  for (uint32_t i = 0; i < p->header.index_limit; i++) {
    if (!p->present[i]) continue;
    entities++;
    sink = reckoner_contact_of(p, i, position, velocity).range_m + reckoner_rates_of(p, i).age_s;
    sink = reckoner_find_part(p, i, RECKONER_GUN_ELEVATION) != NULL;
    for (int n = 0; n < p->descriptions[i].part_count; n++) sink = p->parts[i][n].value;
  }
  if (entities != p->header.entity_count) abort();
  for (uint32_t n = 0; n < p->header.description_count; n++)
    if (!p->present[p->described[n].index]) abort();
  for (uint32_t n = 0; n < p->header.removal_count; n++) sink = p->descriptions[p->removals[n].index].force;
  for (uint32_t n = 0; n < p->shot_count; n++) sink = p->shots[n].rate;
  while ((pdu = reckoner_next_pdu(p, &length))) sink = pdu[length - 1];
  sink = reckoner_find_marking(p, "ELEVEN-LONG");
}

/* Each frame is put in memory of just its size, so that the sanitizer sees a read past its end. */
static void apply_each(const uint8_t *data, size_t size) {
  reckoner_picture picture;
  uint32_t length = 0;
  const char *error = NULL;
  memset(&picture, 0, sizeof picture);
  for (; size >= sizeof(reckoner_header) && !error; data += length, size -= length) {
    void *frame;
    if (reckoner_frame_length(data, &length) || length > size) length = (uint32_t)size;
    if (!(frame = malloc(length))) abort();
    error = reckoner_apply(&picture, memcpy(frame, data, length), length);
    free(frame);
    read_picture(&picture);
    *(error ? &frames_refused : &frames_applied) += 1;
  }
  reckoner_clear(&picture);
}

/* The frames come in two lots, so that the client finds backlogs and skips some. */
static void read_from_socket(const uint8_t *data, size_t size) {
  reckoner_client box;
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) != 0) abort();
  memset(&box, 0, sizeof box);
  box.socket = ends[0];
  box.connected = box.link_.greeted = 1;
  box.link_.heard_ns = box.link_.shown_at_ns = reckoner_now_ns();
  box.reconnect_ = size % 16 == 0;
  sink = (double)send(ends[1], data, size / 3, MSG_NOSIGNAL);
  if (reckoner_next(&box, 0) > 0) read_picture(&box.picture);
  sink = (double)send(ends[1], data + size / 3, size - size / 3, MSG_NOSIGNAL);
  shutdown(ends[1], SHUT_WR);
  while (box.socket >= 0 && reckoner_next(&box, 0) > 0) read_picture(&box.picture);
  reckoner_close(&box);
  close(ends[1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  apply_each(data, size);
  read_from_socket(data, size);
  return 0;
}

#ifndef LIBFUZZER
static size_t below(size_t limit) { return (size_t)random() % limit; }

int main(int argc, char **argv) {
  static uint8_t good[MOST_BYTES], damaged[MOST_BYTES];
  FILE *file = argc == 4 ? fopen(argv[1], "rb") : NULL;
  size_t size = file ? fread(good, 1, sizeof good, file) : 0;
  if (size == 0) return 2;
  fclose(file);
  srandom((unsigned)atoi(argv[2]));
  for (int round = atoi(argv[3]); round > 0; round--) {
    memcpy(damaged, good, size);
    /* Small numbers at the starts of words are the likeliest to pass for an index or a count. */
    for (size_t hits = 1 + below(12); hits > 0; hits--)
      damaged[below(2) ? below(size) : below(size / 4) * 4] = (uint8_t)below(below(2) ? 256 : 8);
    LLVMFuzzerTestOneInput(damaged, below(8) ? size : below(size));
  }
  printf("%lu applied, %lu refused\n", frames_applied, frames_refused);
  return 0;
}
#endif
