/* Obeys one command a line, so that a test can drive the C client. Probe.java lists them. */
#include "reckoner.h"

#include <inttypes.h>
#include <sys/resource.h>

/* ---- Replies ---- */

static void print_hex(const uint8_t *bytes, size_t length) {
  for (size_t n = 0; n < length; n++) printf("%02x", bytes[n]);
}

static void print_type(reckoner_type t) {
  printf(" %d:%d:%d:%d:%d:%d:%d", t.kind, t.domain, t.country, t.category, t.subcategory, t.specific, t.extra);
}

static void print_id(reckoner_id id) { printf(" %d:%d:%d", id.site, id.application, id.entity); }

static void print_name(const char *word, const reckoner_description *entity) {
  printf("%s %d", word, entity->exercise);
  print_id(entity->id);
}

static void print_bits(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  printf(" %016" PRIx64, bits);
}

static void print_entity(const reckoner_picture *p, uint32_t i) {
  const reckoner_description *d = &p->descriptions[i];
  char marking[12];
  print_name("entity", d);
  printf(" %s %d %u %u %d", reckoner_marking(d, marking), d->force, d->appearance, d->capabilities, d->held);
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

static void print_news(const reckoner_picture *p) {
  printf("sequence %u\n", p->header.sequence);
  for (uint32_t n = 0; n < p->header.description_count; n++) {
    print_name("described", &p->described[n]);
    puts("");
  }
  for (const reckoner_shot *shot = p->shots; shot && shot < p->shots + p->shot_count; shot++) {
    printf("shot %d %d", shot->kind, shot->exercise);
    print_id(shot->firer);
    print_id(shot->target);
    print_id(shot->munition);
    printf(" %d %d", shot->event, shot->result);
    print_type(shot->type);
    printf(" %d %d %d %d", shot->warhead, shot->fuse, shot->quantity, shot->rate);
    for (int n = 0; n < 3; n++) print_bits(shot->position[n]);
    for (int n = 0; n < 3; n++) print_bits(shot->velocity[n]);
    print_bits(shot->range_m);
    puts("");
  }
}

static void print_part(const reckoner_part *part) {
  if (part) print_bits(part->value);
  else printf(" none");
}

/* ---- The words of a command ---- */

static char *words[32];
static int word_count;

static void split(char *line) {
  word_count = 0;
  for (char *word = strtok(line, " \n"); word && word_count < 32; word = strtok(NULL, " \n"))
    words[word_count++] = word;
}

static int is(const char *command) { return strcmp(words[0], command) == 0; }

/* What follows the start of the argument that starts so; or null if none does. */
static const char *after(const char *start) {
  for (int n = 1; n < word_count; n++)
    if (strncmp(words[n], start, strlen(start)) == 0) return words[n] + strlen(start);
  return NULL;
}

/* Reads numbers that are parted by any one character. Each of these does nothing with null. */
static int read_numbers(const char *text, double *numbers, int most) {
  int count = 0;
  for (char *end; text && count < most; text = *end ? end + 1 : NULL) numbers[count++] = strtod(text, &end);
  return count;
}

static void read_floats(const char *text, float *to, int count) {
  double numbers[3];
  for (int n = read_numbers(text, numbers, count); n-- > 0;) to[n] = RECKONER_CAST(float, numbers[n]);
}

#define READ_WHOLE(key, type, field) \
  if (after(key)) field = RECKONER_CAST(type, strtoll(after(key), NULL, 10))

static void read_id(const char *text, reckoner_id *id) {
  if (text) sscanf(text, "%hu:%hu:%hu", &id->site, &id->application, &id->entity);
}

static void read_type(const char *text, reckoner_type *t) {
  if (text)
    sscanf(text, "%hhu:%hhu:%hu:%hhu:%hhu:%hhu:%hhu", &t->kind, &t->domain, &t->country, &t->category,
           &t->subcategory, &t->specific, &t->extra);
}

/* ---- Commands ---- */

static int connect_anew(reckoner_client *box) {
  reckoner_options options = {after("whole") != NULL, after("rates") != NULL, after("reconnect") != NULL,
                              after("name=")};
  reckoner_close(box);
  return reckoner_connect_with(box, "127.0.0.1", words[1], &options);
}

static int send_hex(reckoner_client *box, const char *hex) {
  static uint8_t bytes[70000];
  size_t length = 0;
  for (; hex[2 * length] && length < sizeof bytes; length++) {
    char digits[3] = {hex[2 * length], hex[2 * length + 1], 0};
    bytes[length] = RECKONER_CAST(uint8_t, strtol(digits, NULL, 16));
  }
  return reckoner_send(box, bytes, length);
}

static long sleeps(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_nvcsw;
}

static void look_up(const reckoner_picture *p) {
  reckoner_id id = {0, 0, 0};
  int32_t found;
  uint32_t i;
  if (!is("marked")) read_id(words[2], &id);
  found = is("marked") ? reckoner_find_marking(p, words[1])
                       : reckoner_find(p, RECKONER_CAST(uint8_t, atoi(words[1])), id);
  if (found < 0) return;
  i = RECKONER_CAST(uint32_t, found);
  if (is("named")) {
    printf("named %s", reckoner_damage_name(&p->descriptions[i]));
    print_part(reckoner_find_part(p, i, RECKONER_TURRET_AZIMUTH));
    print_part(reckoner_find_part(p, i, RECKONER_GUN_ELEVATION));
  } else if (is("rates")) {
    reckoner_rates rates = reckoner_rates_of(p, i);
    printf("rates");
    print_bits(rates.age_s);
    for (int n = 0; n < 3; n++) print_bits(rates.angular_velocity[n]);
    for (int n = 0; n < 3; n++) print_bits(rates.acceleration[n]);
  } else if (is("contact")) {
    double position[3] = {0, 0, 0};
    float velocity[3] = {0, 0, 0};
    reckoner_contact contact;
    read_numbers(words[3], position, 3);
    read_floats(words[4], velocity, 3);
    contact = reckoner_contact_of(p, i, position, velocity);
    printf("contact");
    print_bits(contact.range_m);
    print_bits(contact.bearing_rad);
    print_bits(contact.elevation_rad);
    print_bits(contact.closure_m_s);
  } else {
    print_name("found", &p->descriptions[i]);
  }
  puts("");
}

/* A host keeps a structure for each own entity, and so its description stays as it was. */
typedef struct {
  reckoner_own own;
  char marking[64];
} owned_entity;

static owned_entity owned[64];
static int owned_count;

static owned_entity *own_entity(void) {
  reckoner_id id = {0, 0, 0};
  uint8_t exercise = 0;
  read_id(words[1], &id);
  READ_WHOLE("exercise=", uint8_t, exercise);
  for (int n = 0; n < owned_count; n++)
    if (owned[n].own.exercise == exercise && reckoner_same_id(owned[n].own.id, id)) return &owned[n];
  memset(&owned[owned_count], 0, sizeof *owned);
  owned[owned_count].own.id = id;
  owned[owned_count].own.exercise = exercise;
  return &owned[owned_count++];
}

static void read_description(reckoner_own *own) {
  READ_WHOLE("force=", uint8_t, own->force);
  READ_WHOLE("appearance=", uint32_t, own->appearance);
  READ_WHOLE("capabilities=", uint32_t, own->capabilities);
  READ_WHOLE("algorithm=", uint8_t, own->algorithm);
  READ_WHOLE("dis_version=", uint8_t, own->dis_version);
  read_type(after("type="), &own->type);
  read_type(after("alternative_type="), &own->alternative_type);
  read_floats(after("threshold_m="), &own->threshold_m, 1);
  read_floats(after("threshold_deg="), &own->threshold_deg, 1);
  read_floats(after("heartbeat_s="), &own->heartbeat_s, 1);
}

static int publish(reckoner_client *box) {
  static const char *const rate_keys[] = {"velocity=", "acceleration=", "angular_velocity="};
  owned_entity *entity = own_entity(), changed = *entity;
  reckoner_own own;
  float *rates[] = {own.velocity, own.acceleration, own.angular_velocity};
  reckoner_own_part parts[200];
  double numbers[400];
  int status;
  read_description(&changed.own);
  if (after("marking=")) snprintf(changed.marking, sizeof changed.marking, "%s", after("marking="));
  own = changed.own;
  own.marking = changed.marking;
  READ_WHOLE("time_ns=", int64_t, own.time_ns);
  read_numbers(words[2], own.position, 3);
  read_floats(after("orientation="), own.orientation, 3);
  for (int n = 0; n < 3; n++) {
    read_floats(after(rate_keys[n]), rates[n], 3);
    if (after(rate_keys[n])) own.gives |= RECKONER_CAST(uint8_t, 1 << n);
  }
  own.part_count = RECKONER_CAST(uint32_t, read_numbers(after("parts="), numbers, 400) / 2);
  for (uint32_t n = 0; n < own.part_count; n++) {
    reckoner_own_part part = {RECKONER_CAST(uint32_t, numbers[2 * n]), RECKONER_CAST(float, numbers[2 * n + 1]), 0};
    parts[n] = part;
  }
  own.parts = parts;
  if ((status = reckoner_publish(box, &own)) != -1) *entity = changed;
  return status;
}

static int end_entity(reckoner_client *box) {
  owned_entity *entity = own_entity();
  int status = reckoner_end(box, &entity->own);
  *entity = owned[--owned_count];
  return status;
}

static int shoot(reckoner_client *box) {
  reckoner_shot shot;
  memset(&shot, 0, sizeof shot);
  read_id(words[1], &shot.firer);
  read_id(words[2], &shot.target);
  read_numbers(words[3], shot.position, 3);
  read_floats(after("velocity="), shot.velocity, 3);
  read_floats(after("range_m="), &shot.range_m, 1);
  read_type(after("type="), &shot.type);
  read_id(after("munition="), &shot.munition);
  READ_WHOLE("exercise=", uint8_t, shot.exercise);
  READ_WHOLE("event=", uint16_t, shot.event);
  READ_WHOLE("result=", uint8_t, shot.result);
  READ_WHOLE("warhead=", uint16_t, shot.warhead);
  READ_WHOLE("fuse=", uint16_t, shot.fuse);
  READ_WHOLE("quantity=", uint16_t, shot.quantity);
  READ_WHOLE("rate=", uint16_t, shot.rate);
  return is("fire") ? reckoner_fire(box, &shot) : reckoner_detonate(box, &shot);
}

static int64_t obey(reckoner_client *box) {
  const char *argument = word_count > 1 ? words[1] : "";
  int64_t status = 0;
  if (is("connect")) {
    owned_count = 0;
    status = connect_anew(box);
  } else if (is("next")) {
    if ((status = reckoner_next(box, atoi(argument))) > 0) print_frame(&box->picture);
  } else if (is("request")) {
    if ((status = reckoner_request(box, atoi(argument))) > 0) printf("%" PRId64 "\n", status);
  } else if (is("sleeps")) {
    long before = sleeps();
    for (int n = atoi(argument); n > 0; n--) status = reckoner_next(box, RECKONER_FOREVER);
    printf("%ld\n", sleeps() - before);
  } else if (is("fire") || is("detonate")) {
    if ((status = shoot(box)) > 0) printf("%" PRId64 "\n", status);
  } else if (is("send")) status = send_hex(box, argument);
  else if (is("publish")) status = publish(box);
  else if (is("end")) status = end_entity(box);
  else if (is("connected")) printf("%d\n", box->connected);
  else if (is("news")) print_news(&box->picture);
  else look_up(&box->picture);
  return status;
}

int main(void) {
  static char line[140100];
  reckoner_client box;
  memset(&box, 0, sizeof box);
  box.socket = -1;
  while (fgets(line, sizeof line, stdin)) {
    int64_t status;
    split(line);
    status = obey(&box);
    if (status == RECKONER_UNSENT) puts("unsent");
    else if (status < 0) printf("error %s\n", box.error);
    puts(".");
    fflush(stdout);
  }
  reckoner_close(&box);
  return 0;
}
