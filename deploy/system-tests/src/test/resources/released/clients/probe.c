/* Obeys one command a line, so that a test can drive the C client. probe.py takes the same ones. */
#include "reckoner.h"

#include <inttypes.h>
#include <sys/resource.h>

static void print_hex(const uint8_t *bytes, size_t length) {
  for (size_t n = 0; n < length; n++) printf("%02x", bytes[n]);
}

static void print_type(reckoner_type t) {
  printf(" %d:%d:%d:%d:%d:%d:%d", t.kind, t.domain, t.country, t.category, t.subcategory, t.specific, t.extra);
}

static void print_bits(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  printf(" %016" PRIx64, bits);
}

static void print_entity(const reckoner_picture *p, uint32_t i) {
  const reckoner_description *d = &p->descriptions[i];
  char marking[12];
  printf("entity %d %d:%d:%d %s %d %u %u %d", d->exercise, d->id.site, d->id.application, d->id.entity,
         reckoner_marking(d, marking), d->force, d->appearance, d->capabilities, d->held);
  print_type(d->type);
  print_type(d->alternative_type);
  for (int n = 0; n < 3; n++) print_bits(p->poses[i].position[n]);
  for (int n = 0; n < 3; n++) print_bits(p->poses[i].velocity[n]);
  for (int n = 0; n < 3; n++) print_bits(p->poses[i].orientation[n]);
  for (int n = 0; n < d->part_count; n++) {
    printf(" %u:", p->parts[i][n].type);
    print_hex(p->parts[i][n].record, 16);
    print_bits(p->parts[i][n].value);
  }
  puts("");
}

static void print_frame(reckoner_picture *p) {
  const uint8_t *pdu;
  uint32_t length;
  printf("frame %u %" PRId64 " %u\n", p->header.request, p->header.time_ns, p->header.entity_count);
  for (uint32_t n = 0; n < p->header.removal_count; n++) {
    reckoner_removal r = p->removals[n];
    printf("removed %d %d:%d:%d %d\n", r.exercise, r.id.site, r.id.application, r.id.entity, r.reason);
  }
  while ((pdu = reckoner_next_pdu(p, &length))) {
    printf("pdu ");
    print_hex(pdu, length);
    puts("");
  }
  for (uint32_t i = 0; i < p->header.index_limit; i++)
    if (p->present[i]) print_entity(p, i);
}

static int send_hex(reckoner_client *box, const char *hex) {
  static uint8_t bytes[70000];
  size_t length = 0;
  while (sscanf(hex + 2 * length, "%2hhx", &bytes[length]) == 1) length++;
  return reckoner_send(box, bytes, length);
}

static long sleeps(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_nvcsw;
}

int main(void) {
  static char line[140100];
  reckoner_client box;
  memset(&box, 0, sizeof box);
  box.socket = -1;
  while (fgets(line, sizeof line, stdin)) {
    char *argument = strchr(line, ' ') + 1;
    int64_t status = 0;
    argument[strcspn(argument, "\n")] = '\0';
    if (strncmp(line, "connect", 7) == 0) {
      reckoner_close(&box);
      status = reckoner_connect(&box, "127.0.0.1", argument);
    } else if (strncmp(line, "next", 4) == 0) {
      if ((status = reckoner_next(&box, atoi(argument))) > 0) print_frame(&box.picture);
    } else if (strncmp(line, "request", 7) == 0) {
      if ((status = reckoner_request(&box, atoi(argument))) > 0) printf("%" PRId64 "\n", status);
    } else if (strncmp(line, "send", 4) == 0) {
      status = send_hex(&box, argument);
    } else {
      long before = sleeps();
      for (int n = atoi(argument); n > 0; n--) status = reckoner_next(&box, RECKONER_FOREVER);
      printf("%ld\n", sleeps() - before);
    }
    if (status < 0) printf("error %s\n", box.error);
    puts(".");
    fflush(stdout);
  }
  reckoner_close(&box);
  return 0;
}
