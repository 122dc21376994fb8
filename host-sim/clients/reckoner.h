/* A Reckoner frame client for C99 and C++11. Copy this one file; there is nothing to link, except
 * -lm for a program that calls the functions of section 6, and -lws2_32 on Windows.
 *
 *   reckoner_client box;
 *   reckoner_connect(&box, "127.0.0.1", "3100");
 *   while (reckoner_next(&box, RECKONER_FOREVER) > 0)
 *     for (uint32_t i = 0; i < box.picture.header.index_limit; i++)
 *       if (box.picture.present[i]) draw(box.picture.poses[i].position);
 *   puts(box.error);
 *   reckoner_close(&box);
 *
 *   1. Records       4. Applying frames    7. Sockets       10. Reading frames
 *   2. The picture   5. Finding things     8. The client    11. Publishing
 *   3. Motion        6. Geodesy            9. Connecting
 *
 * Use a client from one thread at a time. Names that end in an underscore are private. To bring
 * your own transport, define RECKONER_NO_SOCKETS, which leaves out sections 7 to 11, and hand your
 * bytes to reckoner_frame_length and reckoner_apply.
 * The manual is docs/clients.md, and the format is in docs/frame-format.md.
 */
#ifndef RECKONER_H
#define RECKONER_H

/* Under -std=c99 and the like, include this file first or compile with -D_DEFAULT_SOURCE. */
#if defined(__STRICT_ANSI__) && !defined(_DEFAULT_SOURCE)
#define _DEFAULT_SOURCE 1
#endif

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "frames are read in place, which needs a little-endian machine"
#endif

#ifdef __cplusplus
#define RECKONER_CAST(type, value) static_cast<type>(value)
#define RECKONER_NULL nullptr
#else
#define RECKONER_CAST(type, value) ((type)(value))
#define RECKONER_NULL NULL
#endif

/* A place in an array of bytes, as a pointer to the type that is kept there. */
#define RECKONER_AS_(type, bytes) RECKONER_CAST(type *, RECKONER_CAST(void *, bytes))
#define RECKONER_READ_(type, bytes) RECKONER_CAST(const type *, RECKONER_CAST(const void *, bytes))

/* Where it can be, <math.h> is left out: its short names may be in use by the program. */
#ifdef __GNUC__
#define RECKONER_MATH_(function) __builtin_##function
/* The empty assembly keeps GCC from dropping a function that does nothing else. */
#define RECKONER_PREFETCH_(address) do { __builtin_prefetch(address, 1); __asm__ volatile(""); } while (0)
#else
#include <math.h>
#define RECKONER_MATH_(function) function
#define RECKONER_PREFETCH_(address) (void)(address)
#endif

#define RECKONER_MAX_FRAME_BYTES (256u << 20)
#define RECKONER_MAX_ENTITIES (1u << 20)
#define RECKONER_PI 3.14159265358979323846

/* ==== 1. Records, as they lie in a frame ==== */

enum { RECKONER_ECEF, RECKONER_GEODETIC, RECKONER_LOCAL };
enum { RECKONER_DEACTIVATED = 1, RECKONER_TIMED_OUT, RECKONER_FILTERED };
enum { RECKONER_FIRE = 2, RECKONER_DETONATION };

typedef struct {
  uint32_t length;
  char magic[4];
  uint16_t version, axes;
  uint32_t sequence;
  int64_t time_ns; /* When the picture is valid, since the box started. */
  int64_t utc_ns;  /* The same moment, since 1970. */
  uint32_t request; /* 0 for a frame at the fixed rate. */
  uint32_t next_least_bytes;
  uint32_t removal_count, description_count, pose_count, part_count, pdu_count;
  uint32_t entity_count, index_limit, run_bytes;
  double origin[3];
} reckoner_header;

typedef struct {
  uint16_t site, application, entity;
} reckoner_id;

typedef struct {
  uint8_t kind, domain;
  uint16_t country;
  uint8_t category, subcategory, specific, extra;
} reckoner_type;

typedef struct {
  uint32_t index;
  uint8_t reason, exercise;
  reckoner_id id;
  uint32_t reserved;
} reckoner_removal;

typedef struct {
  uint32_t index;
  uint8_t force, exercise;
  reckoner_id id;
  uint32_t appearance;
  reckoner_type type, alternative_type;
  uint32_t capabilities;
  uint8_t character_set, marking[11]; /* Any bytes, perhaps unterminated: see reckoner_marking. */
  uint8_t part_count, held, reserved[6];
} reckoner_description;

typedef struct {
  uint32_t index;
  float orientation[3];
  double position[3];
  float velocity[3];
  uint32_t reserved;
} reckoner_pose;

typedef struct {
  uint32_t index;
  uint8_t number, kind, reserved[2];
  uint32_t type; /* Type and value are 0 unless kind is 0, articulated. */
  float value;
  uint8_t record[16]; /* As its sender wrote it, big-endian. */
} reckoner_part;

typedef struct {
  uint8_t kind, exercise;
  reckoner_id firer, target, munition; /* The last two are zeros for none. */
  uint16_t event;                      /* A Detonation has the number of its Fire. */
  uint8_t result, reserved;            /* Of a Detonation: 1 is a hit on an entity. */
  double position[3];
  float velocity[3], range_m;
  reckoner_type type; /* Of the munition. */
  uint16_t warhead, fuse, quantity, rate;
} reckoner_shot;

typedef struct {
  uint8_t kind, position_terms, velocity_terms, orientation_terms;
  uint16_t record_bytes, count;
} reckoner_run_;

typedef struct {
  reckoner_part part;
  float rate;
  uint8_t is_fraction, reserved[3];
} reckoner_moving_part_;

typedef struct {
  uint32_t index;
  float age_s, angular_velocity[3], acceleration[3][3];
} reckoner_rates_record_;

/* Fails to compile if a packing option has changed the layout. */
typedef char reckoner_layout_check
    [sizeof(reckoner_header) == 96 && sizeof(reckoner_removal) == 16 &&
     sizeof(reckoner_description) == 56 && sizeof(reckoner_pose) == 56 &&
     sizeof(reckoner_part) == 32 && sizeof(reckoner_shot) == 80 ? 1 : -1];

/* ==== 2. The picture ==== */

/* Memory that only grows. It serves as an array by index, or as a list of so many bytes used. */
typedef struct {
  uint8_t *bytes, *allocated;
  size_t used, room;
} reckoner_block_;

/* The picture's blocks: arrays by index, then lists, of which the last four hold a frame's news. */
enum {
  RECKONER_PRESENT_, RECKONER_DESCRIPTIONS_, RECKONER_POSES_, RECKONER_PARTS_, RECKONER_NOTES_,
  RECKONER_MOVERS_, RECKONER_PIECES_, RECKONER_CURVES_, RECKONER_RATES_, RECKONER_MOVING_PARTS_,
  RECKONER_REMOVALS_, RECKONER_DESCRIBED_, RECKONER_SHOTS_, RECKONER_PDUS_, RECKONER_BLOCKS_
};

/* Start from all zeros. Every pointer lasts until the next frame is read. */
typedef struct {
  reckoner_header header; /* Of the last frame. */

  /* By index, below header.index_limit. The others mean something only where present is 1. */
  uint8_t *present;
  reckoner_description *descriptions;
  reckoner_pose *poses;
  reckoner_part **parts; /* parts[i] has descriptions[i].part_count of them. */

  /* The news since the frame before. The first two are counted in the header. */
  const reckoner_removal *removals;
  const reckoner_description *described; /* Entities that are new, or look different. */
  const reckoner_shot *shots;
  uint32_t shot_count;

  int64_t period_ns; /* Between frames at the fixed rate; 0 until the box has said. */

  reckoner_block_ blocks_[RECKONER_BLOCKS_];
  size_t next_pdu_at_;
  uint32_t size_, sent_index_limit_;
} reckoner_picture;

#define RECKONER_ARRAY_(type, picture, block) RECKONER_AS_(type, (picture)->blocks_[block].bytes)
#define RECKONER_COUNT_(type, picture, block) \
  RECKONER_CAST(uint32_t, (picture)->blocks_[block].used / sizeof(type))

/* What is noted of each index, in few bytes so that all of it stays in the cache. */
typedef struct {
  uint8_t part_count, part_room;
  uint8_t listed, unseen; /* In the news as described; and added since the last picture shown. */
} reckoner_note_;

/* Makes room for so many bytes in all, of which the new ones are zero. Returns 0 if it cannot. */
static inline int reckoner_fit_(reckoner_block_ *block, size_t bytes) {
  const size_t alignment = 128; /* So that a piece lies in two cache lines, and not three. */
  reckoner_block_ old = *block;
  size_t address;
  uint8_t *grown;
  if (bytes <= block->room) return 1;
  if (bytes > SIZE_MAX / 2 || !(grown = RECKONER_AS_(uint8_t, calloc(bytes + bytes / 2 + alignment, 1)))) return 0;
  memcpy(&address, &grown, sizeof address);
  block->allocated = grown;
  block->bytes = grown + (alignment - address % alignment);
  block->room = bytes + bytes / 2;
  if (old.room > 0) memcpy(block->bytes, old.bytes, old.room);
  free(old.allocated);
  return 1;
}

/* Like most private functions, this returns null, or what is wrong. */
static inline const char *reckoner_append_(reckoner_block_ *list, const void *from, size_t bytes) {
  if (!reckoner_fit_(list, list->used + bytes)) return "out of memory";
  if (bytes > 0) memcpy(list->bytes + list->used, from, bytes);
  list->used += bytes;
  return RECKONER_NULL;
}

static inline void reckoner_free_(reckoner_block_ *block) {
  free(block->allocated);
  memset(block, 0, sizeof *block);
}

/* Frees the picture and leaves it empty, ready for another connection. */
static inline void reckoner_clear(reckoner_picture *picture) {
  for (size_t i = 0; i < picture->blocks_[RECKONER_PARTS_].room / sizeof(reckoner_part *); i++)
    free(RECKONER_ARRAY_(reckoner_part *, picture, RECKONER_PARTS_)[i]);
  for (int block = 0; block < RECKONER_BLOCKS_; block++) reckoner_free_(&picture->blocks_[block]);
  memset(picture, 0, sizeof *picture);
}

static inline int reckoner_has_(const reckoner_picture *p, uint32_t index) {
  return index < p->header.index_limit && p->present[index];
}

/* ==== 3. Motion: the pieces and moving parts of compact frames ====
 *
 * This is nearly all that a frame costs, and memory sets the pace. So pieces lie in the order of
 * their poses, and each is padded with zeros to one shape, which needs no branch to evaluate. */

#define RECKONER_AHEAD_ 32u /* How many records before its turn each is fetched. */

/* Two cache lines. The terms are the position's factors of t and t * t, then six of orientation. */
typedef struct {
  double start[4]; /* The position at t = 0, and then when that was, in seconds. */
  float terms[2 * 3 + 6 * 3];
} reckoner_piece_;

/* The rest of a piece whose path needs more than that, or whose longitude may wrap. */
typedef struct {
  float path[5 * 3], velocity[6 * 3];
  float longitude_turn; /* 360, or 0 if it is not to wrap. */
} reckoner_curve_;

/* The work that each of 64 entities needs, as a bit. One that stands still has none. */
typedef struct {
  uint64_t on_parabola, on_curve, turning;
} reckoner_movers_;

typedef struct {
  int64_t since_ns;
  reckoner_part *part;
  float value, rate;
  int is_fraction;
} reckoner_part_motion_;

typedef struct {
  int64_t since_ns;
  reckoner_rates_record_ record;
} reckoner_kept_rates_;

static inline double reckoner_seconds_(int64_t from_ns, int64_t to_ns) {
  uint64_t span_ns = RECKONER_CAST(uint64_t, to_ns) - RECKONER_CAST(uint64_t, from_ns);
  return RECKONER_CAST(double, RECKONER_CAST(int64_t, span_ns)) * 1e-9;
}

static inline uint32_t reckoner_lowest_bit_(uint64_t bits) {
#ifdef __GNUC__
  return RECKONER_CAST(uint32_t, __builtin_ctzll(bits));
#else
  double lowest = RECKONER_CAST(double, bits & (0 - bits));
  memcpy(&bits, &lowest, sizeof bits);
  return RECKONER_CAST(uint32_t, bits >> 52) - 1023;
#endif
}

static inline void reckoner_set_work_(reckoner_picture *p, uint32_t index, int on_parabola,
                                      int on_curve, int turning) {
  reckoner_movers_ *movers = RECKONER_ARRAY_(reckoner_movers_, p, RECKONER_MOVERS_) + index / 64;
  uint64_t bit = UINT64_C(1) << index % 64;
  movers->on_parabola = (movers->on_parabola & ~bit) | (on_parabola ? bit : 0);
  movers->on_curve = (movers->on_curve & ~bit) | (on_curve ? bit : 0);
  movers->turning = (movers->turning & ~bit) | (turning ? bit : 0);
}

static inline void reckoner_fetch_piece_(const reckoner_piece_ *piece) {
  RECKONER_PREFETCH_(piece->start);
  RECKONER_PREFETCH_(piece->terms + 8);
}

/* Copies so many terms, of three floats each, and fills the rest of the room with zeros. */
static inline void reckoner_pad_(float *to, size_t room, const uint8_t *from, size_t terms) {
  memset(to, 0, 12 * room);
  for (size_t term = 0; term < room && term < terms; term++)
    memcpy(to + 3 * term, from + 12 * term, 12);
}

static inline void reckoner_keep_curve_(reckoner_curve_ *curve, reckoner_run_ run,
                                        const uint8_t *factors, int geodetic) {
  size_t path_terms = run.position_terms - 1u;
  reckoner_pad_(curve->path, 5, factors, path_terms);
  reckoner_pad_(curve->velocity, 6, factors + 12 * path_terms, run.velocity_terms);
  for (int power = 1; run.velocity_terms == 0 && power <= 5; power++)
    for (int k = 3 * power - 3; k < 3 * power; k++)
      curve->velocity[k] = RECKONER_CAST(float, power) * curve->path[k];
  curve->longitude_turn = geodetic && path_terms > 0 ? 360.0f : 0.0f;
}

static inline const char *reckoner_keep_pieces_(reckoner_picture *p, reckoner_run_ run,
                                                const uint8_t *at) {
  size_t path_terms = run.position_terms - 1u, limit = p->header.index_limit;
  size_t orientation_at = 28 + 12 * (path_terms + run.velocity_terms);
  int geodetic = p->header.axes == RECKONER_GEODETIC, turning = run.orientation_terms > 1;
  int moving = path_terms > 0 || run.velocity_terms > 1;
  int on_curve = moving && (geodetic || path_terms > 2 || run.velocity_terms > 0);
  reckoner_piece_ *pieces;
  if (path_terms > 5 || run.velocity_terms > 6 || run.orientation_terms - 1u > 5)
    return "bad frame: number of terms";
  if (run.record_bytes != orientation_at + 12u * run.orientation_terms)
    return "bad frame: record size";
  if (!reckoner_fit_(&p->blocks_[RECKONER_PIECES_], (limit + RECKONER_AHEAD_) * sizeof *pieces) ||
      !reckoner_fit_(&p->blocks_[RECKONER_CURVES_], on_curve ? limit * sizeof(reckoner_curve_) : 0))
    return "out of memory";
  pieces = RECKONER_ARRAY_(reckoner_piece_, p, RECKONER_PIECES_);
  for (uint32_t n = 0; n < run.count; n++, at += run.record_bytes) {
    uint32_t i = *RECKONER_READ_(uint32_t, at);
    reckoner_piece_ *piece;
    if (n + RECKONER_AHEAD_ < run.count) {
      uint32_t later = *RECKONER_READ_(uint32_t, at + RECKONER_AHEAD_ * run.record_bytes);
      if (later < limit) reckoner_fetch_piece_(pieces + later);
    }
    if (!reckoner_has_(p, i)) return "bad frame: piece of an unknown index";
    reckoner_set_work_(p, i, moving && !on_curve, on_curve, turning);
    /* What does not change with time is written to the pose now, and not again. */
    if (!moving) {
      p->poses[i].index = i;
      memcpy(p->poses[i].position, at + 4, 24);
      reckoner_pad_(p->poses[i].velocity, 1, at + 28, run.velocity_terms);
    }
    if (!turning) {
      p->poses[i].index = i;
      memcpy(p->poses[i].orientation, at + orientation_at, 12);
    }
    if (!moving && !turning) continue;
    piece = pieces + i;
    memcpy(piece->start, at + 4, 24);
    piece->start[3] = reckoner_seconds_(0, p->header.time_ns);
    reckoner_pad_(piece->terms, 2, at + 28, path_terms);
    if (turning) reckoner_pad_(piece->terms + 6, 6, at + orientation_at, run.orientation_terms);
    if (on_curve)
      reckoner_keep_curve_(RECKONER_ARRAY_(reckoner_curve_, p, RECKONER_CURVES_) + i, run, at + 28, geodetic);
  }
  return RECKONER_NULL;
}

/* Compilers make vectors of four values and not of three. The fourth of the position falls on the
 * velocity, and that of the velocity on the reserved word, so the order of the stores matters. */
static inline void reckoner_follow_parabola_(const reckoner_piece_ *piece, double t, reckoner_pose *pose) {
  const float *terms = piece->terms;
  double position[4];
  float velocity[4], short_t = RECKONER_CAST(float, t);
  for (int k = 0; k < 4; k++) {
    position[k] = piece->start[k] + t * (terms[k] + t * terms[3 + k]);
    velocity[k] = terms[k] + 2 * short_t * terms[3 + k];
  }
  memcpy(RECKONER_AS_(uint8_t, pose) + offsetof(reckoner_pose, position), position, sizeof position);
  memcpy(RECKONER_AS_(uint8_t, pose) + offsetof(reckoner_pose, velocity), velocity, sizeof velocity);
  pose->reserved = 0;
}

#define RECKONER_QUARTIC_(c, t) ((c)[0] + (t) * ((c)[3] + (t) * ((c)[6] + (t) * ((c)[9] + (t) * (c)[12]))))

static inline void reckoner_follow_curve_(const reckoner_piece_ *piece, const reckoner_curve_ *curve,
                                          double t, reckoner_pose *pose) {
  float short_t = RECKONER_CAST(float, t);
  for (int k = 0; k < 3; k++) {
    pose->position[k] = piece->start[k] + t * RECKONER_QUARTIC_(curve->path + k, t);
    pose->velocity[k] = curve->velocity[k] + short_t * RECKONER_QUARTIC_(curve->velocity + 3 + k, short_t);
  }
  if (pose->position[1] > 180) pose->position[1] -= curve->longitude_turn;
  if (pose->position[1] < -180) pose->position[1] += curve->longitude_turn;
}

/* Here the spare fourth value goes in front, and falls on the pose's index. */
static inline void reckoner_turn_(const reckoner_piece_ *piece, float t, uint32_t index, reckoner_pose *pose) {
  const float half = RECKONER_CAST(float, RECKONER_PI);
  static const float whole[4] = {0, 6.2831853f, 0, 6.2831853f}; /* The second angle never wraps. */
  const float *terms = piece->terms + 5;
  float angles[4];
  for (int k = 0; k < 4; k++) {
    float angle = terms[k] + t * RECKONER_QUARTIC_(terms + 3 + k, t);
    angles[k] = angle - whole[k] * RECKONER_CAST(float, (angle > half) - (angle < -half));
  }
  memcpy(pose, angles, sizeof angles);
  pose->index = index;
}

static inline void reckoner_move_entities_(reckoner_picture *p) {
  const reckoner_piece_ *pieces = RECKONER_ARRAY_(reckoner_piece_, p, RECKONER_PIECES_);
  const reckoner_curve_ *curves = RECKONER_ARRAY_(reckoner_curve_, p, RECKONER_CURVES_);
  reckoner_pose *poses = p->poses;
  double now_s = reckoner_seconds_(0, p->header.time_ns);
  for (uint32_t first = 0; first < p->header.index_limit; first += 64) {
    reckoner_movers_ movers = RECKONER_ARRAY_(reckoner_movers_, p, RECKONER_MOVERS_)[first / 64];
    uint64_t both = movers.on_parabola & movers.turning;
    for (uint64_t bits = both; bits; bits &= bits - 1) {
      uint32_t i = first + reckoner_lowest_bit_(bits);
      double t = now_s - pieces[i].start[3];
      reckoner_fetch_piece_(pieces + i + RECKONER_AHEAD_);
      RECKONER_PREFETCH_(poses + i + RECKONER_AHEAD_);
      reckoner_follow_parabola_(pieces + i, t, poses + i);
      reckoner_turn_(pieces + i, RECKONER_CAST(float, t), i, poses + i);
    }
    for (uint64_t bits = movers.on_parabola & ~both; bits; bits &= bits - 1) {
      uint32_t i = first + reckoner_lowest_bit_(bits);
      reckoner_follow_parabola_(pieces + i, now_s - pieces[i].start[3], poses + i);
    }
    for (uint64_t bits = movers.on_curve; bits; bits &= bits - 1) {
      uint32_t i = first + reckoner_lowest_bit_(bits);
      reckoner_follow_curve_(pieces + i, curves + i, now_s - pieces[i].start[3], poses + i);
    }
    for (uint64_t bits = movers.turning & ~both; bits; bits &= bits - 1) {
      uint32_t i = first + reckoner_lowest_bit_(bits);
      reckoner_turn_(pieces + i, RECKONER_CAST(float, now_s - pieces[i].start[3]), i, poses + i);
    }
  }
}

/* An entity's parts are followed by a number for each: its place among the moving parts, from 1. */
static inline uint32_t *reckoner_part_places_(const reckoner_picture *p, uint32_t index) {
  uint8_t room = RECKONER_ARRAY_(reckoner_note_, p, RECKONER_NOTES_)[index].part_room;
  return RECKONER_AS_(uint32_t, p->parts[index] + room);
}

static inline void reckoner_stop_part_(reckoner_picture *p, uint32_t index, uint8_t number) {
  reckoner_part_motion_ *motions = RECKONER_ARRAY_(reckoner_part_motion_, p, RECKONER_MOVING_PARTS_), last;
  uint32_t *place = reckoner_part_places_(p, index) + number;
  if (*place == 0) return;
  p->blocks_[RECKONER_MOVING_PARTS_].used -= sizeof last;
  last = motions[RECKONER_COUNT_(reckoner_part_motion_, p, RECKONER_MOVING_PARTS_)];
  motions[*place - 1] = last;
  reckoner_part_places_(p, last.part->index)[last.part->number] = *place;
  *place = 0;
}

static inline const char *reckoner_set_part_count_(reckoner_picture *p, uint32_t index, uint8_t count) {
  reckoner_note_ *note = RECKONER_ARRAY_(reckoner_note_, p, RECKONER_NOTES_) + index;
  while (note->part_count > count) reckoner_stop_part_(p, index, --note->part_count);
  if (count > note->part_room) {
    reckoner_part *parts = RECKONER_AS_(reckoner_part, calloc(count, sizeof *parts + sizeof(uint32_t)));
    if (!parts) return "out of memory";
    if (note->part_count > 0) {
      memcpy(parts, p->parts[index], note->part_count * sizeof *parts);
      memcpy(parts + count, reckoner_part_places_(p, index), note->part_count * sizeof(uint32_t));
    }
    free(p->parts[index]);
    p->parts[index] = parts;
    note->part_room = count;
    for (int n = 0; n < note->part_count; n++) {
      uint32_t place = reckoner_part_places_(p, index)[n];
      if (place > 0) RECKONER_ARRAY_(reckoner_part_motion_, p, RECKONER_MOVING_PARTS_)[place - 1].part = parts + n;
    }
  }
  while (note->part_count < count) memset(p->parts[index] + note->part_count++, 0, sizeof(reckoner_part));
  return RECKONER_NULL;
}

/* Starts to fetch the parts that some records name, so that the waits for memory overlap. */
static inline void reckoner_fetch_parts_(const reckoner_picture *p, const uint8_t *at, size_t record_bytes,
                                         uint32_t count) {
  for (uint32_t n = 0; n < count; n++, at += record_bytes) {
    uint32_t i = RECKONER_READ_(reckoner_part, at)->index;
    if (i >= p->header.index_limit || !p->parts[i]) continue;
    RECKONER_PREFETCH_(p->parts[i]);
    RECKONER_PREFETCH_(reckoner_part_places_(p, i));
  }
}

static inline const char *reckoner_keep_part_(reckoner_picture *p, const reckoner_part *part) {
  if (part->index >= p->header.index_limit ||
      part->number >= RECKONER_ARRAY_(reckoner_note_, p, RECKONER_NOTES_)[part->index].part_count)
    return "bad frame: unknown part";
  p->parts[part->index][part->number] = *part;
  return RECKONER_NULL;
}

static inline const char *reckoner_keep_moving_part_(reckoner_picture *p, const reckoner_moving_part_ *moving) {
  const reckoner_part *part = &moving->part;
  reckoner_part_motion_ motion = {p->header.time_ns, RECKONER_NULL, part->value, moving->rate, moving->is_fraction};
  const char *error = reckoner_keep_part_(p, part);
  uint32_t *place;
  if (error) return error;
  motion.part = p->parts[part->index] + part->number;
  place = reckoner_part_places_(p, part->index) + part->number;
  if (*place > 0) {
    RECKONER_ARRAY_(reckoner_part_motion_, p, RECKONER_MOVING_PARTS_)[*place - 1] = motion;
    return RECKONER_NULL;
  }
  *place = RECKONER_COUNT_(reckoner_part_motion_, p, RECKONER_MOVING_PARTS_) + 1;
  return reckoner_append_(&p->blocks_[RECKONER_MOVING_PARTS_], &motion, sizeof motion);
}

static inline void reckoner_move_parts_(reckoner_picture *p) {
  const reckoner_part_motion_ *motions = RECKONER_ARRAY_(reckoner_part_motion_, p, RECKONER_MOVING_PARTS_);
  uint32_t count = RECKONER_COUNT_(reckoner_part_motion_, p, RECKONER_MOVING_PARTS_);
  for (uint32_t n = 0; n < count; n++) {
    const reckoner_part_motion_ *motion = motions + n;
    double value = motion->value + motion->rate * reckoner_seconds_(motion->since_ns, p->header.time_ns);
    if (motion->is_fraction) value = value < 0 ? 0 : value > 1 ? 1 : value;
    if (n + RECKONER_AHEAD_ < count) RECKONER_PREFETCH_(&motion[RECKONER_AHEAD_].part->value);
    motion->part->value = RECKONER_CAST(float, value);
  }
}

static inline const char *reckoner_keep_rates_(reckoner_picture *p, const reckoner_rates_record_ *record) {
  reckoner_kept_rates_ kept = {p->header.time_ns, *record};
  if (!reckoner_has_(p, record->index)) return "bad frame: rates of an unknown index";
  if (!reckoner_fit_(&p->blocks_[RECKONER_RATES_], p->header.index_limit * sizeof kept))
    return "out of memory";
  RECKONER_ARRAY_(reckoner_kept_rates_, p, RECKONER_RATES_)[record->index] = kept;
  return RECKONER_NULL;
}

/* ==== 4. Applying frames ====
 *
 * The news is forgotten, one frame or more are taken, and then the picture is finished. */

/* Reads a frame's length from its first 96 bytes. Returns null, or what is wrong. */
static inline const char *reckoner_frame_length(const void *frame, uint32_t *length) {
  reckoner_header header;
  memcpy(&header, frame, sizeof header);
  if (memcmp(header.magic, "RKNR", 4) != 0) return "this is not a Reckoner frame port";
  if (header.version != 1 && header.version != 2) return "bad frame: unknown version";
  if (header.length < sizeof header || header.length > RECKONER_MAX_FRAME_BYTES ||
      header.length % 8 != 0)
    return "bad frame: length";
  *length = header.length;
  return RECKONER_NULL;
}

/* The bytes of a PDU's record or of a run: 8, then so many, then padding. */
static inline size_t reckoner_padded_(size_t bytes) { return 8 + (bytes + 7) / 8 * 8; }

static inline void reckoner_forget_news_(reckoner_picture *p) {
  for (int block = RECKONER_REMOVALS_; block < RECKONER_BLOCKS_; block++) p->blocks_[block].used = 0;
  p->header.removal_count = p->header.description_count = p->header.pdu_count = p->shot_count = 0;
  p->next_pdu_at_ = 0;
}

static inline int reckoner_reserve_(reckoner_picture *p, size_t limit) {
  reckoner_block_ *blocks = p->blocks_;
  int ok = reckoner_fit_(&blocks[RECKONER_PRESENT_], limit) &&
           reckoner_fit_(&blocks[RECKONER_DESCRIPTIONS_], limit * sizeof(reckoner_description)) &&
           reckoner_fit_(&blocks[RECKONER_POSES_], (limit + RECKONER_AHEAD_) * sizeof(reckoner_pose)) &&
           reckoner_fit_(&blocks[RECKONER_PARTS_], limit * sizeof(reckoner_part *)) &&
           reckoner_fit_(&blocks[RECKONER_NOTES_], limit * sizeof(reckoner_note_)) &&
           reckoner_fit_(&blocks[RECKONER_MOVERS_], (limit + 63) / 64 * sizeof(reckoner_movers_));
  p->present = blocks[RECKONER_PRESENT_].bytes;
  p->descriptions = RECKONER_ARRAY_(reckoner_description, p, RECKONER_DESCRIPTIONS_);
  p->poses = RECKONER_ARRAY_(reckoner_pose, p, RECKONER_POSES_);
  p->parts = RECKONER_ARRAY_(reckoner_part *, p, RECKONER_PARTS_);
  return ok;
}

static inline const char *reckoner_remove_(reckoner_picture *p, const reckoner_removal *removal) {
  uint32_t i = removal->index;
  if (!reckoner_has_(p, i)) return "bad frame: removal of an unknown index";
  if (removal->reason < RECKONER_DEACTIVATED || removal->reason > RECKONER_FILTERED)
    return "bad frame: removal reason";
  p->present[i] = 0;
  p->size_--;
  reckoner_set_work_(p, i, 0, 0, 0);
  reckoner_set_part_count_(p, i, 0);
  if (RECKONER_ARRAY_(reckoner_note_, p, RECKONER_NOTES_)[i].unseen) return RECKONER_NULL;
  return reckoner_append_(&p->blocks_[RECKONER_REMOVALS_], removal, sizeof *removal);
}

static inline const char *reckoner_describe_(reckoner_picture *p, const reckoner_description *d) {
  uint32_t i = d->index;
  reckoner_note_ *note;
  const char *error;
  if (i >= p->header.index_limit) return "bad frame: index past its limit";
  note = RECKONER_ARRAY_(reckoner_note_, p, RECKONER_NOTES_) + i;
  if (!p->present[i]) {
    p->present[i] = note->unseen = 1;
    p->size_++;
  }
  p->descriptions[i] = *d;
  error = reckoner_set_part_count_(p, i, d->part_count);
  if (error || note->listed) return error;
  note->listed = 1;
  return reckoner_append_(&p->blocks_[RECKONER_DESCRIBED_], d, sizeof *d);
}

static inline const char *reckoner_take_run_(reckoner_picture *p, reckoner_run_ run, const uint8_t *at) {
  enum { pieces = 1, moving_parts, rates, shots, period };
  static const size_t record_bytes[] = {0, 0, sizeof(reckoner_moving_part_), sizeof(reckoner_rates_record_),
                                        sizeof(reckoner_shot), sizeof p->period_ns};
  const char *error = RECKONER_NULL;
  if (run.kind == pieces) return reckoner_keep_pieces_(p, run, at);
  if (run.kind < pieces || run.kind > period) return RECKONER_NULL;
  if (run.record_bytes != record_bytes[run.kind]) return "bad frame: record size";
  if (run.kind == moving_parts) reckoner_fetch_parts_(p, at, run.record_bytes, run.count);
  for (uint32_t n = 0; n < run.count && !error; n++, at += run.record_bytes) {
    if (run.kind == moving_parts) error = reckoner_keep_moving_part_(p, RECKONER_READ_(reckoner_moving_part_, at));
    if (run.kind == rates) error = reckoner_keep_rates_(p, RECKONER_READ_(reckoner_rates_record_, at));
    if (run.kind == shots) error = reckoner_append_(&p->blocks_[RECKONER_SHOTS_], at, run.record_bytes);
    if (run.kind == period) memcpy(&p->period_ns, at, sizeof p->period_ns);
  }
  return error;
}

static inline const char *reckoner_take_runs_(reckoner_picture *p, const uint8_t *at, size_t left) {
  const char *error = RECKONER_NULL;
  while (left > 0 && !error) {
    reckoner_run_ run = *RECKONER_READ_(reckoner_run_, at);
    size_t bytes = RECKONER_CAST(size_t, run.count) * run.record_bytes;
    if (bytes > left - sizeof run) return "bad frame: record count";
    error = reckoner_take_run_(p, run, at + sizeof run);
    at += reckoner_padded_(bytes);
    left -= reckoner_padded_(bytes);
  }
  return error;
}

static inline const char *reckoner_take_pdus_(reckoner_picture *p, const uint8_t *at, size_t left, uint32_t count) {
  size_t bytes = 0;
  for (uint32_t n = 0; n < count; n++) {
    uint32_t length;
    if (left - bytes < 8) return "bad frame: PDU count";
    length = *RECKONER_READ_(uint32_t, at + bytes);
    if (length < 12 || length > left - bytes - 8) return "bad frame: PDU length";
    bytes += reckoner_padded_(length);
  }
  p->header.pdu_count += count;
  return reckoner_append_(&p->blocks_[RECKONER_PDUS_], at, bytes);
}

/* The header's counts are known to fit in the frame. */
static inline const char *reckoner_take_sections_(reckoner_picture *p, const reckoner_header *h) {
  const uint8_t *at = RECKONER_READ_(uint8_t, h + 1);
  const char *error = RECKONER_NULL;
  for (uint32_t n = 0; n < h->removal_count && !error; n++, at += sizeof(reckoner_removal))
    error = reckoner_remove_(p, RECKONER_READ_(reckoner_removal, at));
  for (uint32_t n = 0; n < h->description_count && !error; n++, at += sizeof(reckoner_description))
    error = reckoner_describe_(p, RECKONER_READ_(reckoner_description, at));
  if (error || (error = reckoner_take_runs_(p, at, p->header.run_bytes)) != RECKONER_NULL) return error;
  at += p->header.run_bytes;
  for (uint32_t n = 0; n < h->pose_count; n++, at += sizeof(reckoner_pose)) {
    const reckoner_pose *pose = RECKONER_READ_(reckoner_pose, at);
    if (!reckoner_has_(p, pose->index)) return "bad frame: pose of an unknown index";
    if (p->blocks_[RECKONER_PIECES_].bytes) reckoner_set_work_(p, pose->index, 0, 0, 0);
    p->poses[pose->index] = *pose;
  }
  reckoner_fetch_parts_(p, at, sizeof(reckoner_part), h->part_count);
  for (uint32_t n = 0; n < h->part_count; n++, at += sizeof(reckoner_part)) {
    const reckoner_part *part = RECKONER_READ_(reckoner_part, at);
    if ((error = reckoner_keep_part_(p, part)) != RECKONER_NULL) return error;
    reckoner_stop_part_(p, part->index, part->number);
  }
  return reckoner_take_pdus_(p, at, h->length - RECKONER_CAST(size_t, at - RECKONER_READ_(uint8_t, h)), h->pdu_count);
}

/* The frame is whole, and reckoner_frame_length has passed it. */
static inline const char *reckoner_take_(reckoner_picture *p, const reckoner_header *h) {
  reckoner_header before = p->header;
  uint32_t run_bytes = h->version > 1 ? h->run_bytes : 0;
  uint64_t pdus_at = sizeof *h + RECKONER_CAST(uint64_t, run_bytes);
  const char *error;
  if (h->axes > RECKONER_LOCAL) return "bad frame: unknown axes";
  if (h->index_limit > RECKONER_MAX_ENTITIES || h->index_limit < p->sent_index_limit_)
    return "bad frame: index limit";
  pdus_at += RECKONER_CAST(uint64_t, h->removal_count) * sizeof(reckoner_removal);
  pdus_at += RECKONER_CAST(uint64_t, h->description_count) * sizeof(reckoner_description);
  pdus_at += RECKONER_CAST(uint64_t, h->pose_count) * sizeof(reckoner_pose);
  pdus_at += RECKONER_CAST(uint64_t, h->part_count) * sizeof(reckoner_part);
  if (pdus_at > h->length || run_bytes % 8 != 0) return "bad frame: record count";
  if (!reckoner_reserve_(p, h->index_limit)) return "out of memory";
  p->header = *h;
  p->header.run_bytes = run_bytes;
  p->header.pdu_count = before.pdu_count;
  /* A new connection's limit may be lower, but the host's own arrays were promised otherwise. */
  p->sent_index_limit_ = h->index_limit;
  if (before.index_limit > h->index_limit) p->header.index_limit = before.index_limit;
  error = reckoner_take_sections_(p, h);
  return error || p->size_ == h->entity_count ? error : "bad frame: entity count";
}

static inline void reckoner_finish_(reckoner_picture *p) {
  reckoner_description *described = RECKONER_ARRAY_(reckoner_description, p, RECKONER_DESCRIBED_);
  p->header.description_count = 0;
  for (uint32_t n = 0; n < RECKONER_COUNT_(reckoner_description, p, RECKONER_DESCRIBED_); n++) {
    uint32_t i = described[n].index;
    reckoner_note_ *note = RECKONER_ARRAY_(reckoner_note_, p, RECKONER_NOTES_) + i;
    note->listed = note->unseen = 0;
    if (p->present[i]) described[p->header.description_count++] = p->descriptions[i];
  }
  p->described = described;
  p->removals = RECKONER_ARRAY_(reckoner_removal, p, RECKONER_REMOVALS_);
  p->header.removal_count = RECKONER_COUNT_(reckoner_removal, p, RECKONER_REMOVALS_);
  p->shots = RECKONER_ARRAY_(reckoner_shot, p, RECKONER_SHOTS_);
  p->shot_count = RECKONER_COUNT_(reckoner_shot, p, RECKONER_SHOTS_);
  reckoner_move_parts_(p);
  reckoner_move_entities_(p);
}

/* Applies one whole frame, which must start on a multiple of 8 in memory from malloc.
 * Returns null; or what is wrong, and then the picture is empty and the connection of no more use. */
static inline const char *reckoner_apply(reckoner_picture *picture, const void *frame, size_t bytes) {
  uint32_t length = 0;
  const char *error = "bad frame: cut short";
  reckoner_forget_news_(picture);
  if (bytes >= sizeof(reckoner_header) && (error = reckoner_frame_length(frame, &length)) == RECKONER_NULL)
    error = length > bytes ? "bad frame: cut short" : reckoner_take_(picture, RECKONER_READ_(reckoner_header, frame));
  if (error) reckoner_clear(picture);
  else reckoner_finish_(picture);
  return error;
}

/* ==== 5. Finding things in the picture ==== */

enum { RECKONER_NO_DAMAGE, RECKONER_SLIGHT_DAMAGE, RECKONER_MODERATE_DAMAGE, RECKONER_DESTROYED };
enum { RECKONER_TURRET_AZIMUTH = 4107, RECKONER_GUN_ELEVATION = 4429 }; /* Types of part. */

typedef struct {
  float age_s;               /* Of the entity's last report. */
  float angular_velocity[3]; /* About its own axes, in rad/s. */
  float acceleration[3];     /* In the axes of its velocity. */
} reckoner_rates;

/* Writes the marking as a terminated string, with '?' for any byte that does not print. */
static inline const char *reckoner_marking(const reckoner_description *entity, char out[12]) {
  size_t n;
  for (n = 0; n < sizeof entity->marking && entity->marking[n]; n++) {
    uint8_t byte = entity->marking[n];
    out[n] = RECKONER_CAST(char, byte >= ' ' && byte <= '~' ? byte : '?');
  }
  out[n] = '\0';
  return out;
}

/* The news's next PDU, as on the LAN and at least 12 bytes long; null after the last. */
static inline const uint8_t *reckoner_next_pdu(reckoner_picture *picture, uint32_t *length) {
  const reckoner_block_ *pdus = &picture->blocks_[RECKONER_PDUS_];
  size_t at = picture->next_pdu_at_;
  if (at == pdus->used) return RECKONER_NULL;
  memcpy(length, pdus->bytes + at, sizeof *length);
  picture->next_pdu_at_ += reckoner_padded_(*length);
  return pdus->bytes + at + 8;
}

static inline int reckoner_same_id(reckoner_id a, reckoner_id b) {
  return a.entity == b.entity && a.application == b.application && a.site == b.site;
}

/* The index of the entity with this ID, or -1. An exercise of 0 stands for any. */
static inline int32_t reckoner_find(const reckoner_picture *picture, uint8_t exercise, reckoner_id id) {
  for (uint32_t i = 0; i < picture->header.index_limit; i++) {
    const reckoner_description *entity = &picture->descriptions[i];
    if (reckoner_same_id(entity->id, id) && picture->present[i] && (!exercise || entity->exercise == exercise))
      return RECKONER_CAST(int32_t, i);
  }
  return -1;
}

static inline int reckoner_upper_(char letter) {
  return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
}

/* The index of the first entity with this marking, in any letter case; or -1. */
static inline int32_t reckoner_find_marking(const reckoner_picture *picture, const char *marking) {
  for (uint32_t i = 0; i < picture->header.index_limit; i++) {
    char own[12];
    if (!picture->present[i]) continue;
    reckoner_marking(&picture->descriptions[i], own);
    for (int n = 0; reckoner_upper_(own[n]) == reckoner_upper_(marking[n]); n++)
      if (!own[n]) return RECKONER_CAST(int32_t, i);
  }
  return -1;
}

/* The entity's articulated part of this type, such as RECKONER_TURRET_AZIMUTH; or null. */
static inline const reckoner_part *reckoner_find_part(const reckoner_picture *picture, uint32_t index, uint32_t type) {
  for (int n = 0; reckoner_has_(picture, index) && n < picture->descriptions[index].part_count; n++)
    if (picture->parts[index][n].kind == 0 && picture->parts[index][n].type == type)
      return &picture->parts[index][n];
  return RECKONER_NULL;
}

/* From RECKONER_NO_DAMAGE to RECKONER_DESTROYED. */
static inline int reckoner_damage(const reckoner_description *entity) { return entity->appearance >> 3 & 3; }

static inline const char *reckoner_damage_name(const reckoner_description *entity) {
  static const char *const names[] = {"none", "slight", "moderate", "destroyed"};
  return names[reckoner_damage(entity)];
}

/* The entity's rates in this frame. They are zeros unless the client has asked for rates. */
static inline reckoner_rates reckoner_rates_of(const reckoner_picture *picture, uint32_t index) {
  reckoner_rates rates = {0, {0, 0, 0}, {0, 0, 0}};
  if (reckoner_has_(picture, index) && index < picture->blocks_[RECKONER_RATES_].room / sizeof(reckoner_kept_rates_)) {
    const reckoner_kept_rates_ *kept = RECKONER_ARRAY_(reckoner_kept_rates_, picture, RECKONER_RATES_) + index;
    const float(*terms)[3] = kept->record.acceleration;
    float t = RECKONER_CAST(float, reckoner_seconds_(kept->since_ns, picture->header.time_ns));
    rates.age_s = kept->record.age_s + t;
    for (int k = 0; k < 3; k++) {
      rates.angular_velocity[k] = kept->record.angular_velocity[k];
      rates.acceleration[k] = terms[0][k] + t * (terms[1][k] + t * terms[2][k]);
    }
  }
  return rates;
}

/* ==== 6. Geodesy, on the WGS-84 ellipsoid. A program that calls these needs -lm ==== */

typedef struct {
  double range_m;
  double bearing_rad;   /* Clockwise from north, 0 to 2 pi. */
  double elevation_rad; /* Above the level. */
  double closure_m_s;   /* Positive while the range falls. */
} reckoner_contact;

#define RECKONER_DEG_ (RECKONER_PI / 180)
#define RECKONER_EQUATOR_M_ 6378137.0
#define RECKONER_ECCENTRICITY_SQUARED_ 6.6943799901413165e-3

/* Turns a vector in the plane of two of its axes, from the first towards the second. */
static inline void reckoner_rotate_(double v[3], int from, int to, double angle_rad) {
  double sine = RECKONER_MATH_(sin)(angle_rad), cosine = RECKONER_MATH_(cos)(angle_rad), along = v[from];
  v[from] = cosine * along - sine * v[to];
  v[to] = sine * along + cosine * v[to];
}

/* The radius of curvature from east to west. */
static inline double reckoner_radius_m_(double sine_of_latitude) {
  return RECKONER_EQUATOR_M_ /
         RECKONER_MATH_(sqrt)(1 - RECKONER_ECCENTRICITY_SQUARED_ * sine_of_latitude * sine_of_latitude);
}

/* Turns a vector of up, east and north at a geodetic position into ECEF. */
static inline void reckoner_level_to_ecef_(const double position[3], double v[3]) {
  reckoner_rotate_(v, 0, 2, position[0] * RECKONER_DEG_);
  reckoner_rotate_(v, 0, 1, position[1] * RECKONER_DEG_);
}

/* Changes a pose from geodetic axes into ECEF, in place. The last two may be null. */
static inline void reckoner_geodetic_to_ecef(double position[3], float velocity[3], float orientation[3]) {
  double sine = RECKONER_MATH_(sin)(position[0] * RECKONER_DEG_), radius_m = reckoner_radius_m_(sine);
  double place[3] = {radius_m + position[2], 0, 0};
  if (velocity) {
    double v[3] = {velocity[2], velocity[0], velocity[1]};
    reckoner_level_to_ecef_(position, v);
    for (int k = 0; k < 3; k++) velocity[k] = RECKONER_CAST(float, v[k]);
  }
  if (orientation) {
    double nose[3] = {0, 0, 1}, wing[3] = {0, 1, 0}, *axes[2] = {nose, wing}, psi, theta;
    for (int n = 0; n < 2; n++) {
      reckoner_rotate_(axes[n], 0, 1, orientation[2]);
      reckoner_rotate_(axes[n], 2, 0, orientation[1]);
      reckoner_rotate_(axes[n], 2, 1, orientation[0]);
      reckoner_level_to_ecef_(position, axes[n]);
    }
    psi = RECKONER_MATH_(atan2)(nose[1], nose[0]);
    theta = RECKONER_MATH_(atan2)(-nose[2], RECKONER_MATH_(hypot)(nose[0], nose[1]));
    reckoner_rotate_(wing, 0, 1, -psi);
    reckoner_rotate_(wing, 2, 0, -theta);
    orientation[0] = RECKONER_CAST(float, psi);
    orientation[1] = RECKONER_CAST(float, theta);
    orientation[2] = RECKONER_CAST(float, RECKONER_MATH_(atan2)(wing[2], wing[1]));
  }
  reckoner_level_to_ecef_(position, place);
  place[2] -= RECKONER_ECCENTRICITY_SQUARED_ * radius_m * sine;
  memcpy(position, place, sizeof place);
}

static inline double reckoner_latitude_rad_(const double ecef[3]) {
  double from_axis_m = RECKONER_MATH_(hypot)(ecef[0], ecef[1]), latitude = 0, sine = 0;
  for (int step = 0; step < 5; step++) { /* Each step gains two digits. */
    double lift_m = RECKONER_ECCENTRICITY_SQUARED_ * reckoner_radius_m_(sine) * sine;
    latitude = RECKONER_MATH_(atan2)(ecef[2] + lift_m, from_axis_m);
    sine = RECKONER_MATH_(sin)(latitude);
  }
  return latitude;
}

/* How an entity lies from an ownship, whose position and velocity are in the picture's axes.
 * North and the level are those at the ownship; or, in local axes, those at the origin. */
static inline reckoner_contact reckoner_contact_of(const reckoner_picture *picture, uint32_t index,
                                                   const double position[3], const float velocity[3]) {
  reckoner_pose own, other = picture->poses[index];
  reckoner_contact contact;
  double line[3], opening = 0, east, north, up;
  int axes = picture->header.axes;
  memcpy(own.position, position, sizeof own.position);
  memcpy(own.velocity, velocity, sizeof own.velocity);
  if (axes == RECKONER_GEODETIC) {
    reckoner_geodetic_to_ecef(own.position, own.velocity, RECKONER_NULL);
    reckoner_geodetic_to_ecef(other.position, other.velocity, RECKONER_NULL);
  }
  for (int k = 0; k < 3; k++) {
    line[k] = other.position[k] - own.position[k];
    opening += line[k] * (other.velocity[k] - own.velocity[k]);
  }
  if (axes == RECKONER_LOCAL) {
    east = line[0], north = line[1], up = line[2];
  } else {
    int ecef = axes == RECKONER_ECEF;
    reckoner_rotate_(line, 1, 0, ecef ? RECKONER_MATH_(atan2)(position[1], position[0]) : position[1] * RECKONER_DEG_);
    reckoner_rotate_(line, 2, 0, ecef ? reckoner_latitude_rad_(position) : position[0] * RECKONER_DEG_);
    up = line[0], east = line[1], north = line[2];
  }
  contact.range_m = RECKONER_MATH_(sqrt)(east * east + north * north + up * up);
  contact.bearing_rad = RECKONER_MATH_(atan2)(east, north);
  if (contact.bearing_rad < 0) contact.bearing_rad += 2 * RECKONER_PI;
  contact.elevation_rad = RECKONER_MATH_(atan2)(up, RECKONER_MATH_(hypot)(east, north));
  contact.closure_m_s = contact.range_m > 0 ? -opening / contact.range_m : 0;
  return contact;
}

#ifndef RECKONER_NO_SOCKETS

/* ==== 7. Sockets and clocks: all that differs between POSIX and Windows ==== */

#include <errno.h>
#include <stdio.h>
#include <time.h>

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#ifdef _MSC_VER
#pragma comment(lib, "ws2_32")
#endif

typedef intptr_t reckoner_socket;
typedef int reckoner_io_bytes_;
#define RECKONER_FD_(box) RECKONER_CAST(SOCKET, (box)->socket)
#define RECKONER_ERRNO_ WSAGetLastError()
#define RECKONER_TIMED_OUT_ WSAETIMEDOUT
#define RECKONER_SEND_FLAGS_ 0
#define RECKONER_SHUT_ SD_BOTH
#define RECKONER_CLOSE_ closesocket
#define RECKONER_POLL_ WSAPoll

static inline int reckoner_is_pending_(int code) { return code == WSAEWOULDBLOCK; }

static inline void reckoner_start_sockets_(void) {
  WSADATA data;
  WSAStartup(0x0202, &data); /* If this fails, so does the next call. */
}

static inline int reckoner_never_block_(SOCKET fd) {
  u_long on = 1;
  return ioctlsocket(fd, RECKONER_CAST(long, FIONBIO), &on);
}

static inline const char *reckoner_words_(int code, char text[128]) {
  DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
  if (!FormatMessageA(flags, RECKONER_NULL, RECKONER_CAST(DWORD, code), 0, text, 128, RECKONER_NULL))
    snprintf(text, 128, "Winsock error %d", code);
  return text;
}

static inline const char *reckoner_program_(char path[260]) {
  const char *folder_end = GetModuleFileNameA(RECKONER_NULL, path, 260) ? strrchr(path, '\\') : RECKONER_NULL;
  return folder_end ? folder_end + 1 : "";
}

static inline uint64_t reckoner_process_(void) { return GetCurrentProcessId(); }

/* The host's steady clock. */
static inline int64_t reckoner_now_ns(void) {
  LARGE_INTEGER count, hz;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&hz);
  return count.QuadPart / hz.QuadPart * 1000000000 + count.QuadPart % hz.QuadPart * 1000000000 / hz.QuadPart;
}
#else
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

typedef int reckoner_socket;
typedef size_t reckoner_io_bytes_;
#define RECKONER_FD_(box) (box)->socket
#define RECKONER_ERRNO_ errno
#define RECKONER_TIMED_OUT_ ETIMEDOUT
#define RECKONER_SEND_FLAGS_ MSG_NOSIGNAL
#define RECKONER_SHUT_ SHUT_RDWR
#define RECKONER_CLOSE_ close
#define RECKONER_POLL_ poll

static inline int reckoner_is_pending_(int code) { return code == EAGAIN || code == EINPROGRESS || code == EINTR; }
static inline void reckoner_start_sockets_(void) {}
static inline int reckoner_never_block_(int fd) { return fcntl(fd, F_SETFL, O_NONBLOCK); }
static inline uint64_t reckoner_process_(void) { return RECKONER_CAST(uint64_t, getpid()); }

static inline const char *reckoner_words_(int code, char text[128]) {
  snprintf(text, 128, "%s", strerror(code));
  return text;
}

#if defined(__linux__) || defined(__APPLE__) || defined(__FreeBSD__)
extern char *__progname;
#define RECKONER_PROGRAM_ __progname
#else
#define RECKONER_PROGRAM_ "host"
#endif

static inline const char *reckoner_program_(char path[260]) {
  snprintf(path, 260, "%s", RECKONER_PROGRAM_);
  return path;
}

/* The host's steady clock. */
static inline int64_t reckoner_now_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}
#endif

/* ==== 8. The client, and its messages to the box ==== */

#define RECKONER_FOREVER (-1)
#define RECKONER_MAX_LEAD_US 10000000
#define RECKONER_MAX_DATAGRAM_BYTES 65507u
/* Connecting or sending fails if the box takes longer than this. */
#define RECKONER_PATIENCE_S 5
/* What a call that sends returns, in place of -1, while a client that reconnects has no box. */
#define RECKONER_UNSENT (-2)

#define RECKONER_MS_ INT64_C(1000000)
#define RECKONER_WINDOW_ 64

enum { RECKONER_REQUEST_ = 1, RECKONER_DATAGRAM_, RECKONER_GREETING_, RECKONER_RECEIPT_,
       RECKONER_OWN_DESCRIPTION_, RECKONER_OWN_POSE_, RECKONER_END_, RECKONER_OWN_SHOT_, RECKONER_GOODBYE_ };

/* Zeros are the defaults. */
typedef struct {
  int whole_poses;  /* Not compact ones. */
  int rates;        /* For reckoner_rates_of. They come only with compact poses. */
  int reconnect;    /* A box that is lost, or not there yet, is no error. */
  const char *name; /* How the box knows this host; by default, the program's name. */
} reckoner_options;

/* What lasts for one connection. The buffer holds frames that were applied, then whole frames
 * that wait, of which the first are perhaps stale, and then part of one more. */
typedef struct {
  int dialling, greeted, host_timed;
  size_t applied_end, stale_end, whole_end, wake_after_bytes;
  reckoner_header newest; /* Of the last whole frame. */
  uint32_t receipted, shown; /* How many frames the receipts cover, and how many were returned. */
  int64_t heard_ns;       /* When a byte last came, or the box was given cause to send one. */
  int64_t shown_at_ns, shown_newest_ns; /* When a frame was last returned, and newest's time then. */
} reckoner_link_;

typedef struct {
  reckoner_picture picture;
  char error[128];        /* Why the last call failed, or the box was lost. */
  reckoner_socket socket; /* -1 while there is no connection. */
  int connected;

  reckoner_link_ link_;
  reckoner_block_ buffer_, message_, own_descriptions_;
  struct sockaddr address_;
  struct {
    uint16_t version, form;
    uint32_t window;
    uint64_t number;
    char name[32];
  } greeting_;
  struct {
    uint32_t number;
    int32_t lead_us;
  } request_;
  int reconnect_, absence_is_news_, request_is_open_;
  int64_t next_dial_ns_;
  uint16_t last_event_;
} reckoner_client;

static inline void reckoner_hang_up_(reckoner_client *box) {
  if (box->socket >= 0) RECKONER_CLOSE_(RECKONER_FD_(box));
  box->socket = -1;
  box->connected = 0;
  box->buffer_.used = box->own_descriptions_.used = 0;
  memset(&box->link_, 0, sizeof box->link_);
}

static inline void reckoner_release_(reckoner_client *box) {
  reckoner_hang_up_(box);
  box->reconnect_ = 0;
  reckoner_clear(&box->picture);
  reckoner_free_(&box->buffer_);
  reckoner_free_(&box->message_);
  reckoner_free_(&box->own_descriptions_);
}

/* Says goodbye, so that the box does not take this host for lost, and frees everything. It never
 * waits. Call it once done, whatever has failed. */
static inline void reckoner_close(reckoner_client *box) {
  if (box->connected) {
    uint32_t goodbye[2] = {8, RECKONER_GOODBYE_};
    send(RECKONER_FD_(box), RECKONER_AS_(char, goodbye), sizeof goodbye, RECKONER_SEND_FLAGS_);
  }
  reckoner_release_(box);
}

static inline int reckoner_refuse_(reckoner_client *box, const char *why) {
  if (why != box->error) snprintf(box->error, sizeof box->error, "%s", why);
  return -1;
}

static inline int reckoner_fail_(reckoner_client *box, const char *why) {
  reckoner_refuse_(box, why);
  reckoner_release_(box);
  return -1;
}

/* Sleeps until the socket, if there is one, is ready, and returns whether it is. */
static inline int reckoner_await_(reckoner_client *box, short events, int64_t until_ns) {
  struct pollfd waiting = {RECKONER_FD_(box), events, 0};
  int64_t left_ms = (until_ns - reckoner_now_ns() + RECKONER_MS_ - 1) / RECKONER_MS_;
  int timeout_ms = left_ms > 0 ? RECKONER_CAST(int, left_ms) : 0;
#ifdef _WIN32
  if (box->socket < 0) return Sleep(RECKONER_CAST(DWORD, timeout_ms)), 0;
#endif
  return RECKONER_POLL_(&waiting, 1, timeout_ms) > 0;
}

static inline int reckoner_unsent_(const reckoner_client *box) { return box->reconnect_ ? RECKONER_UNSENT : -1; }

/* One write, so that the message leaves in one segment where it fits. */
static inline int reckoner_write_(reckoner_client *box, uint32_t type, const void *body, size_t bytes) {
  uint32_t header[2] = {RECKONER_CAST(uint32_t, 8 + bytes), type};
  reckoner_block_ *message = &box->message_;
  int64_t deadline_ns = reckoner_now_ns() + RECKONER_PATIENCE_S * 1000 * RECKONER_MS_;
  if (!box->connected) return reckoner_unsent_(box);
  message->used = 0;
  if (reckoner_append_(message, header, sizeof header) || reckoner_append_(message, body, bytes))
    return reckoner_refuse_(box, "out of memory");
  for (size_t sent = 0; sent < message->used;) {
    int64_t wrote = send(RECKONER_FD_(box), RECKONER_AS_(char, message->bytes + sent),
                         RECKONER_CAST(reckoner_io_bytes_, message->used - sent), RECKONER_SEND_FLAGS_);
    int code = RECKONER_ERRNO_;
    if (wrote >= 0) {
      sent += RECKONER_CAST(size_t, wrote);
    } else if (reckoner_is_pending_(code) && reckoner_now_ns() < deadline_ns) {
      reckoner_await_(box, POLLOUT, deadline_ns);
    } else {
      /* The caller may be part way through the picture, so emptying it is left to reckoner_next. */
      reckoner_words_(reckoner_is_pending_(code) ? RECKONER_TIMED_OUT_ : code, box->error);
      shutdown(RECKONER_FD_(box), RECKONER_SHUT_);
      box->connected = 0;
      return reckoner_unsent_(box);
    }
  }
  return 0;
}

static inline int reckoner_ask_(reckoner_client *box) {
  box->link_.host_timed = 1;
  return reckoner_write_(box, RECKONER_REQUEST_, &box->request_, sizeof box->request_);
}

/* Asks for the world as of now plus the lead, which ends frames at the fixed rate. Returns the
 * number that picture.header.request has once the reply is applied, or -1. */
static inline int64_t reckoner_request(reckoner_client *box, int32_t lead_us) {
  if (lead_us < -RECKONER_MAX_LEAD_US || lead_us > RECKONER_MAX_LEAD_US)
    return reckoner_refuse_(box, "the lead must be within 10 s");
  /* Asking again gives the box no more time, or a host that keeps asking would never miss it. */
  if (!box->request_is_open_) box->link_.heard_ns = reckoner_now_ns();
  box->request_is_open_ = 1;
  box->request_.number = box->request_.number % 0x7FFFFFFFu + 1;
  box->request_.lead_us = lead_us;
  return reckoner_ask_(box) == -1 ? -1 : RECKONER_CAST(int64_t, box->request_.number);
}

/* Sends one datagram of the host's own PDUs to the LAN and the box's other hosts.
 * Returns 0, -1 or RECKONER_UNSENT. */
static inline int reckoner_send(reckoner_client *box, const void *datagram, size_t bytes) {
  if (bytes == 0 || bytes > RECKONER_MAX_DATAGRAM_BYTES)
    return reckoner_refuse_(box, "a datagram holds 1 to 65507 bytes");
  return reckoner_write_(box, RECKONER_DATAGRAM_, datagram, bytes);
}

/* ==== 9. Connecting ==== */

#define RECKONER_REDIAL_NS_ (500 * RECKONER_MS_)

static inline int reckoner_set_option_(reckoner_client *box, int level, int name, int value) {
  return setsockopt(RECKONER_FD_(box), level, name, RECKONER_AS_(char, &value), sizeof value);
}

static inline void reckoner_give_up_dialling_(reckoner_client *box, int code) {
  reckoner_words_(code, box->error);
  reckoner_hang_up_(box);
}

static inline void reckoner_dial_(reckoner_client *box) {
  reckoner_hang_up_(box);
  box->next_dial_ns_ = reckoner_now_ns() + RECKONER_REDIAL_NS_;
  box->link_.dialling = 1;
  box->socket = RECKONER_CAST(reckoner_socket, socket(AF_INET, SOCK_STREAM, 0));
  if (box->socket < 0 || reckoner_set_option_(box, IPPROTO_TCP, TCP_NODELAY, 1) != 0 ||
      reckoner_never_block_(RECKONER_FD_(box)) != 0 ||
      (connect(RECKONER_FD_(box), &box->address_, sizeof box->address_) != 0 &&
       !reckoner_is_pending_(RECKONER_ERRNO_)))
    reckoner_give_up_dialling_(box, RECKONER_ERRNO_);
}

/* Waits for the box to answer, and greets it if it does. With no socket, this only sleeps. */
static inline void reckoner_await_answer_(reckoner_client *box, int64_t until_ns) {
  int code = 0;
  socklen_t bytes = sizeof code;
  if (!reckoner_await_(box, POLLOUT, until_ns)) return;
  getsockopt(RECKONER_FD_(box), SOL_SOCKET, SO_ERROR, RECKONER_AS_(char, &code), &bytes);
  if (code != 0) {
    reckoner_give_up_dialling_(box, code);
    return;
  }
  box->link_.dialling = 0;
  box->connected = box->link_.greeted = 1;
  box->link_.heard_ns = box->link_.shown_at_ns = reckoner_now_ns();
  reckoner_write_(box, RECKONER_GREETING_, &box->greeting_, sizeof box->greeting_);
  if (box->request_is_open_) reckoner_ask_(box);
}

static inline void reckoner_redial_(reckoner_client *box, int64_t deadline_ns) {
  reckoner_await_answer_(box, deadline_ns < box->next_dial_ns_ ? deadline_ns : box->next_dial_ns_);
  if (box->link_.greeted || reckoner_now_ns() < box->next_dial_ns_) return;
  reckoner_dial_(box);
  reckoner_await_answer_(box, 0);
}

static inline void reckoner_make_greeting_(reckoner_client *box, const reckoner_options *options) {
  char path[260];
  const char *name = options->name ? options->name : reckoner_program_(path);
  uint64_t odd = UINT64_C(0x9E3779B97F4A7C15), now_ns = RECKONER_CAST(uint64_t, reckoner_now_ns());
  box->greeting_.version = 2;
  box->greeting_.form = options->whole_poses ? 0 : options->rates ? 3 : 1;
  box->greeting_.window = RECKONER_WINDOW_;
  /* It need only differ from the numbers of the other clients at this address. */
  memcpy(&box->greeting_.number, &box, sizeof(void *));
  box->greeting_.number = ((box->greeting_.number * odd + reckoner_process_()) * odd + now_ns) * odd | 1;
  for (size_t n = 0; n < sizeof box->greeting_.name && name[n]; n++) box->greeting_.name[n] = name[n];
}

/* Sets up the client and connects it. Returns 0, or -1 with the reason in box->error. */
static inline int reckoner_connect_with(reckoner_client *box, const char *host, const char *port,
                                        const reckoner_options *options) {
  struct addrinfo wanted, *found;
  int64_t deadline_ns;
  int status;
  memset(box, 0, sizeof *box);
  box->socket = -1;
  if (options->whole_poses && options->rates) return reckoner_refuse_(box, "rates need compact poses");
  memset(&wanted, 0, sizeof wanted);
  wanted.ai_family = AF_INET;
  wanted.ai_socktype = SOCK_STREAM;
  reckoner_start_sockets_();
  if ((status = getaddrinfo(host, port, &wanted, &found)) != 0)
#ifdef _WIN32
    return reckoner_refuse_(box, reckoner_words_(status, box->error));
#else
    return reckoner_refuse_(box, gai_strerror(status));
#endif
  box->address_ = *found->ai_addr;
  freeaddrinfo(found);
  box->reconnect_ = options->reconnect;
  reckoner_make_greeting_(box, options);
  reckoner_dial_(box);
  deadline_ns = box->reconnect_ ? box->next_dial_ns_ : reckoner_now_ns() + RECKONER_PATIENCE_S * 1000 * RECKONER_MS_;
  while (box->link_.dialling && reckoner_now_ns() < deadline_ns) reckoner_await_answer_(box, deadline_ns);
  if (box->link_.dialling) reckoner_give_up_dialling_(box, RECKONER_TIMED_OUT_);
  box->absence_is_news_ = !box->link_.greeted;
  return box->link_.greeted || box->reconnect_ ? 0 : -1;
}

/* The same, with the default options. */
static inline int reckoner_connect(reckoner_client *box, const char *host, const char *port) {
  reckoner_options defaults = {0, 0, 0, RECKONER_NULL};
  return reckoner_connect_with(box, host, port, &defaults);
}

/* ==== 10. Reading frames ====
 *
 * Stale frames wait in the buffer until there is a fresh one to return with them, so that the
 * picture never changes without the host being told. */

#define RECKONER_STALE_S_ 0.1
#define RECKONER_RARELY_NS_ (250 * RECKONER_MS_)
#define RECKONER_READ_BYTES_ 65536u

static inline const reckoner_header *reckoner_buffered_(const reckoner_client *box, size_t at) {
  return RECKONER_READ_(reckoner_header, box->buffer_.bytes + at);
}

static inline int64_t reckoner_period_ns_(const reckoner_client *box) {
  int64_t period_ns = box->picture.period_ns, hour_ns = 3600000 * RECKONER_MS_;
  return period_ns < 0 ? 0 : period_ns > hour_ns ? hour_ns : period_ns;
}

/* Notes the frames that have become whole, and gives the length of the next, or its least length. */
static inline const char *reckoner_scan_(reckoner_client *box, uint32_t *length) {
  reckoner_link_ *link = &box->link_;
  while (box->buffer_.used - link->whole_end >= sizeof link->newest) {
    const reckoner_header *frame = reckoner_buffered_(box, link->whole_end);
    const char *error = reckoner_frame_length(frame, length);
    if (error || box->buffer_.used - link->whole_end < *length) return error;
    if (link->newest.length == 0) link->shown_newest_ns = frame->time_ns;
    link->newest = *frame;
    link->whole_end += *length;
  }
  *length = link->newest.next_least_bytes;
  if (*length < sizeof link->newest || *length > RECKONER_MAX_FRAME_BYTES) *length = sizeof link->newest;
  return RECKONER_NULL;
}

/* Drops the frames that were applied, unless that would move more bytes than it frees. */
static inline void reckoner_drop_applied_(reckoner_client *box) {
  reckoner_link_ *link = &box->link_;
  size_t applied = link->applied_end;
  if (applied == 0 || applied < box->buffer_.used - applied) return;
  box->buffer_.used -= applied;
  memmove(box->buffer_.bytes, box->buffer_.bytes + applied, box->buffer_.used);
  link->whole_end -= applied;
  link->stale_end -= link->stale_end < applied ? link->stale_end : applied;
  link->applied_end = 0;
}

static inline int reckoner_is_overfull_(const reckoner_client *box) {
  return box->buffer_.used - box->link_.applied_end > RECKONER_MAX_FRAME_BYTES;
}

/* Reads all that has arrived. Returns null, or why no more will. */
static inline const char *reckoner_receive_(reckoner_client *box) {
  reckoner_block_ *buffer = &box->buffer_;
  while (!reckoner_is_overfull_(box)) {
    int64_t got;
    if (!reckoner_fit_(buffer, buffer->used + RECKONER_READ_BYTES_)) return "out of memory";
    got = recv(RECKONER_FD_(box), RECKONER_AS_(char, buffer->bytes + buffer->used),
               RECKONER_CAST(reckoner_io_bytes_, buffer->room - buffer->used), 0);
    if (got == 0) return "the box closed the connection";
    if (got < 0 && reckoner_is_pending_(RECKONER_ERRNO_)) break;
    if (got < 0) return reckoner_words_(RECKONER_ERRNO_, box->error);
    box->link_.heard_ns = reckoner_now_ns();
    buffer->used += RECKONER_CAST(size_t, got);
  }
  return RECKONER_NULL;
}

static inline void reckoner_send_receipt_(reckoner_client *box, const reckoner_header *frame) {
  int64_t body[2] = {frame->sequence, frame->time_ns};
  box->link_.receipted = frame->sequence + 1;
  box->link_.heard_ns = reckoner_now_ns();
  reckoner_write_(box, RECKONER_RECEIPT_, body, sizeof body);
}

static inline int32_t reckoner_unreceipted_(const reckoner_client *box, const reckoner_header *frame) {
  return RECKONER_CAST(int32_t, frame->sequence + 1 - box->link_.receipted);
}

/* All that waits is stale if the box has had to stop sending. Either the window is used up; or the
 * socket filled first, and then there is a backlog whose end lags the host's own clock. */
static inline void reckoner_judge_backlog_(reckoner_client *box) {
  reckoner_link_ *link = &box->link_;
  size_t backlog = box->buffer_.used - link->applied_end;
  double lag_s = reckoner_seconds_(link->shown_at_ns + reckoner_period_ns_(box), reckoner_now_ns()) -
                 reckoner_seconds_(link->shown_newest_ns, link->newest.time_ns);
  if (link->whole_end == link->applied_end) return;
  if (reckoner_unreceipted_(box, &link->newest) >= RECKONER_WINDOW_) {
    link->stale_end = link->whole_end;
    reckoner_send_receipt_(box, &link->newest);
  } else if (lag_s > RECKONER_STALE_S_ && backlog > RECKONER_READ_BYTES_ / 2 &&
             backlog > reckoner_buffered_(box, link->applied_end)->length) {
    link->stale_end = link->whole_end;
  }
}

/* Where the first frame that is not stale ends; or 0 if there is none. */
static inline size_t reckoner_fresh_end_(const reckoner_client *box) {
  const reckoner_link_ *link = &box->link_;
  for (size_t at = link->applied_end; at < link->whole_end;) {
    const reckoner_header *frame = reckoner_buffered_(box, at);
    at += frame->length;
    if (frame->request != 0 ||
        (at > link->stale_end && reckoner_seconds_(frame->time_ns, link->newest.time_ns) <= RECKONER_STALE_S_))
      return at;
  }
  return 0;
}

static inline int reckoner_show_up_to_(reckoner_client *box, size_t end) {
  reckoner_link_ *link = &box->link_;
  const reckoner_header *last = &box->picture.header;
  for (; link->applied_end < end; link->applied_end += last->length) {
    const char *error = reckoner_take_(&box->picture, reckoner_buffered_(box, link->applied_end));
    if (error) return reckoner_fail_(box, error);
  }
  if (last->request == box->request_.number) box->request_is_open_ = 0;
  if (reckoner_unreceipted_(box, last) >= RECKONER_WINDOW_ / 8) reckoner_send_receipt_(box, last);
  link->shown_at_ns = reckoner_now_ns();
  link->shown_newest_ns = link->newest.time_ns;
  reckoner_finish_(&box->picture);
  box->picture.header.sequence = link->shown++;
  return 1;
}

/* A client that reconnects shows an empty picture, in which every entity has timed out. */
static inline int reckoner_lose_(reckoner_client *box, const char *why) {
  reckoner_picture *p = &box->picture;
  if (!box->reconnect_) return reckoner_fail_(box, why);
  reckoner_refuse_(box, why);
  reckoner_hang_up_(box);
  for (uint32_t i = 0; i < p->header.index_limit; i++) {
    reckoner_removal removal = {i, RECKONER_TIMED_OUT, p->descriptions[i].exercise, p->descriptions[i].id, 0};
    if (p->present[i] && (why = reckoner_remove_(p, &removal)) != RECKONER_NULL) return reckoner_fail_(box, why);
  }
  p->header.entity_count = p->header.request = p->header.pose_count = p->header.part_count = 0;
  p->header.sequence = p->sent_index_limit_ = 0;
  box->absence_is_news_ = 0;
  reckoner_finish_(p);
  return 1;
}

/* When the box will count as silent, if no byte comes. While no frame is due, that keeps receding. */
static inline int64_t reckoner_silent_at_ns_(const reckoner_client *box) {
  int due = !box->link_.host_timed || box->request_is_open_;
  return (due ? box->link_.heard_ns : reckoner_now_ns()) + 3000 * RECKONER_MS_ + 3 * reckoner_period_ns_(box);
}

/* Sleeps until the next frame should be whole, so that one of many segments wakes the host once. */
static inline void reckoner_await_frame_(reckoner_client *box, uint32_t length, int64_t deadline_ns) {
  size_t missing_bytes = length - (box->buffer_.used - box->link_.whole_end);
  int64_t silent_at_ns = reckoner_silent_at_ns_(box);
  if (missing_bytes != box->link_.wake_after_bytes)
    reckoner_set_option_(box, SOL_SOCKET, SO_RCVLOWAT, RECKONER_CAST(int, missing_bytes));
  box->link_.wake_after_bytes = missing_bytes;
  reckoner_await_(box, POLLIN, deadline_ns < silent_at_ns ? deadline_ns : silent_at_ns);
}

/* One round of sleeping, reading and choosing a frame. Returns as reckoner_next does. */
static inline int reckoner_read_(reckoner_client *box, int64_t deadline_ns) {
  const reckoner_link_ *link = &box->link_;
  uint32_t length = 0;
  size_t end;
  const char *lost, *bad = reckoner_scan_(box, &length);
  reckoner_drop_applied_(box);
  if (!bad && !reckoner_fresh_end_(box) && reckoner_now_ns() < deadline_ns)
    reckoner_await_frame_(box, length, deadline_ns);
  lost = reckoner_receive_(box);
  bad = reckoner_scan_(box, &length);
  reckoner_judge_backlog_(box);
  if ((end = reckoner_fresh_end_(box)) != 0) return reckoner_show_up_to_(box, end);
  if (!lost && reckoner_now_ns() >= reckoner_silent_at_ns_(box)) lost = "the box has gone silent";
  /* With no fresh frame to come, or no room for one, the stale ones' news must not be lost. */
  if ((bad || lost || reckoner_is_overfull_(box)) && link->applied_end < link->whole_end)
    return reckoner_show_up_to_(box, link->whole_end);
  return bad ? reckoner_fail_(box, bad) : lost ? reckoner_lose_(box, lost) : 0;
}

/* Brings box->picture to the next frame that is fresh, waiting up to timeout_ms or RECKONER_FOREVER.
 * Returns 1 for a frame; 0 if none came, which leaves the entities as they were; or -1 if the
 * connection has ended, which empties the picture. With a frame loop of your own, call it with a
 * timeout of 0 until it returns 0. */
static inline int reckoner_next(reckoner_client *box, int timeout_ms) {
  const reckoner_link_ *link = &box->link_;
  int64_t now_ns = reckoner_now_ns(), deadline_ns = timeout_ms < 0 ? INT64_MAX : now_ns + timeout_ms * RECKONER_MS_;
  int result = 0;
  if (!link->greeted && !box->reconnect_) return -1;
  reckoner_forget_news_(&box->picture);
  if (box->absence_is_news_) return reckoner_lose_(box, box->error);
  /* A host that calls this rarely, and never waits, would find only stale frames every time. */
  if (link->stale_end > link->applied_end && now_ns - link->heard_ns > RECKONER_RARELY_NS_ &&
      deadline_ns < now_ns + RECKONER_RARELY_NS_ && reckoner_await_(box, POLLIN, now_ns))
    deadline_ns = now_ns + RECKONER_RARELY_NS_;
  do {
    if (link->greeted) result = reckoner_read_(box, deadline_ns);
    else reckoner_redial_(box, deadline_ns);
  } while (result == 0 && reckoner_now_ns() < deadline_ns);
  return result;
}

/* ==== 11. Publishing: these return -1 for a bad value, which leaves the connection open ==== */

enum { RECKONER_GIVES_VELOCITY = 1, RECKONER_GIVES_ACCELERATION = 2, RECKONER_GIVES_ANGULAR_VELOCITY = 4 };
#define RECKONER_MAX_OWN_PARTS 127
#define RECKONER_FINITE_ 3.4e38f

typedef struct {
  uint32_t type; /* Class + metric, such as RECKONER_TURRET_AZIMUTH. */
  float value;
  uint16_t attached_to; /* The number of another part, from 1; or 0 for the entity itself. */
} reckoner_own_part;

/* One of the host's own entities. Start from all zeros, which are the defaults. */
typedef struct {
  reckoner_id id;
  uint8_t exercise, force;
  const char *marking;
  reckoner_type type, alternative_type;
  uint32_t appearance, capabilities;
  uint8_t algorithm, dis_version;                /* By default 4 and 7. */
  float threshold_m, threshold_deg, heartbeat_s; /* By default 1, 3 and 5. */

  int64_t time_ns; /* When the pose was true, by any steady clock; by default reckoner_now_ns(). */
  double position[3];
  float orientation[3], velocity[3], acceleration[3], angular_velocity[3];
  uint8_t gives; /* The box estimates a rate that is all zeros, unless it is named here. */
  const reckoner_own_part *parts;
  uint32_t part_count;
} reckoner_own;

/* How the messages of a description, a pose and an end all begin. */
typedef struct {
  uint8_t first, exercise;
  reckoner_id id;
} reckoner_own_name_;

typedef struct {
  reckoner_own_name_ name;
  uint32_t appearance, capabilities;
  reckoner_type type, alternative_type;
  char marking[12];
  uint8_t algorithm, dis_version, reserved[2];
  float thresholds_and_heartbeat[3];
  uint32_t padding;
} reckoner_own_description_;

typedef struct {
  reckoner_own_name_ name;
  int64_t time_ns;
  double position[3];
  float orientation[3], rates[3][3];
  reckoner_own_part parts[RECKONER_MAX_OWN_PARTS];
} reckoner_own_pose_;

/* By their bits, since options such as -ffast-math assume that every value is finite. */
static inline int reckoner_within_(const float *values, int count, float most) {
  uint32_t bits, most_bits;
  memcpy(&most_bits, &most, sizeof most);
  for (int n = 0; n < count; n++) {
    memcpy(&bits, values + n, sizeof bits);
    if ((bits & 0x7FFFFFFF) > most_bits) return 0;
  }
  return 1;
}

static inline const char *reckoner_check_id_(reckoner_id id) {
  return id.site - 1u < 65534 && id.application - 1u < 65534 && id.entity - 1u < 65533
             ? RECKONER_NULL : "an ID has a site and an application of 1 to 65534, and an entity of 1 to 65533";
}

static inline const char *reckoner_check_position_(const reckoner_client *box, const double position[3]) {
  float rounded[3];
  for (int k = 0; k < 3; k++) rounded[k] = RECKONER_CAST(float, position[k]);
  if (!reckoner_within_(rounded, 3, 1e9f)) return "a position must be finite, and within 1e9";
  if (box->picture.header.axes == RECKONER_GEODETIC && (position[0] < -90 || position[0] > 90))
    return "a latitude must be within 90 degrees";
  return RECKONER_NULL;
}

static inline const char *reckoner_pack_description_(const reckoner_own *own, reckoner_own_description_ *out) {
  reckoner_own_description_ packed = {{own->force, own->exercise, own->id}, own->appearance, own->capabilities,
                                      own->type, own->alternative_type, {0}, own->algorithm, own->dis_version, {0, 0},
                                      {own->threshold_m, own->threshold_deg, own->heartbeat_s}, 0};
  for (size_t n = 0; own->marking && own->marking[n]; n++) {
    if (n == 11 || own->marking[n] < ' ' || own->marking[n] > '~')
      return "a marking holds up to 11 characters of printable ASCII";
    packed.marking[n] = own->marking[n];
  }
  if (own->algorithm > 9) return "the algorithm must be 1 to 9";
  if (own->dis_version != 0 && (own->dis_version < 5 || own->dis_version > 7)) return "the DIS version must be 5 to 7";
  if (!reckoner_within_(packed.thresholds_and_heartbeat, 3, RECKONER_FINITE_) ||
      own->threshold_m < 0 || own->threshold_deg < 0 || own->heartbeat_s < 0)
    return "the thresholds and the heartbeat must be finite, and not negative";
  *out = packed;
  return reckoner_check_id_(own->id);
}

static inline const char *reckoner_pack_pose_(const reckoner_own *own, reckoner_own_pose_ *out) {
  const float *rates[3] = {own->velocity, own->acceleration, own->angular_velocity}, most[3] = {1e5f, 1e6f, 1e4f};
  reckoner_own_name_ name = {own->gives, own->exercise, own->id};
  if (own->gives > 7) return "gives must be a sum of the RECKONER_GIVES values";
  if (own->part_count > RECKONER_MAX_OWN_PARTS) return "an entity has up to 127 parts";
  if (!reckoner_within_(own->orientation, 3, 1e5f)) return "an orientation must be finite, and within 1e5";
  out->name = name;
  out->time_ns = own->time_ns != 0 ? own->time_ns : reckoner_now_ns();
  memcpy(out->position, own->position, sizeof out->position);
  memcpy(out->orientation, own->orientation, sizeof out->orientation);
  for (int n = 0; n < 3; n++) {
    if (!reckoner_within_(rates[n], 3, most[n]))
      return "a velocity, an acceleration and an angular velocity must be finite, and within 1e5, 1e6 and 1e4";
    if (rates[n][0] != 0 || rates[n][1] != 0 || rates[n][2] != 0) out->name.first |= RECKONER_CAST(uint8_t, 1 << n);
    memcpy(out->rates[n], rates[n], sizeof out->rates[n]);
  }
  for (uint32_t n = 0; n < own->part_count; n++) {
    if (!reckoner_within_(&own->parts[n].value, 1, RECKONER_FINITE_)) return "a part's value must be finite";
    if (own->parts[n].attached_to > own->part_count) return "a part is attached to one that is not there";
    memset(&out->parts[n], 0, sizeof out->parts[n]);
    memcpy(&out->parts[n], &own->parts[n], 10); /* Not its padding. */
  }
  return RECKONER_NULL;
}

/* The descriptions sent on this connection are kept in order of name. This finds a name's place. */
static inline int reckoner_find_own_(const reckoner_client *box, const reckoner_own_name_ *name, size_t *at) {
  size_t low = 0, high = box->own_descriptions_.used / sizeof(reckoner_own_description_);
  while (low < high) {
    size_t middle = (low + high) / 2;
    int order;
    *at = middle * sizeof(reckoner_own_description_);
    order = memcmp(box->own_descriptions_.bytes + *at + 1, RECKONER_READ_(uint8_t, name) + 1, sizeof *name - 1);
    if (order == 0) return 1;
    if (order < 0) low = middle + 1;
    else high = middle;
  }
  *at = low * sizeof(reckoner_own_description_);
  return 0;
}

static inline int reckoner_describe_own_(reckoner_client *box, const reckoner_own_description_ *description) {
  reckoner_block_ *sent = &box->own_descriptions_;
  size_t at, bytes = sizeof *description;
  if (!reckoner_find_own_(box, &description->name, &at)) {
    if (!reckoner_fit_(sent, sent->used + bytes)) return reckoner_refuse_(box, "out of memory");
    memmove(sent->bytes + at + bytes, sent->bytes + at, sent->used - at);
    sent->used += bytes;
  } else if (memcmp(sent->bytes + at, description, bytes) == 0) {
    return 0;
  }
  memcpy(sent->bytes + at, description, bytes);
  return reckoner_write_(box, RECKONER_OWN_DESCRIPTION_, description, bytes);
}

/* Gives the box an own entity's true pose, and its description if that is new. Call it in each of
 * the host's frames; the box decides when to send DIS. Returns 0, -1 or RECKONER_UNSENT. */
static inline int reckoner_publish(reckoner_client *box, const reckoner_own *own) {
  reckoner_own_description_ description;
  reckoner_own_pose_ pose;
  const char *error = reckoner_pack_description_(own, &description);
  int status;
  if (!error) error = reckoner_check_position_(box, own->position);
  if (!error) error = reckoner_pack_pose_(own, &pose);
  if (error) return reckoner_refuse_(box, error);
  if (!box->connected) return reckoner_unsent_(box);
  if ((status = reckoner_describe_own_(box, &description)) != 0) return status;
  return reckoner_write_(box, RECKONER_OWN_POSE_, &pose,
                         offsetof(reckoner_own_pose_, parts) + own->part_count * sizeof *pose.parts);
}

/* Deactivates an own entity. Returns 0, -1 or RECKONER_UNSENT. */
static inline int reckoner_end(reckoner_client *box, const reckoner_own *own) {
  reckoner_block_ *sent = &box->own_descriptions_;
  reckoner_own_name_ name = {0, own->exercise, own->id};
  const char *error = reckoner_check_id_(own->id);
  reckoner_own_description_ *descriptions = RECKONER_AS_(reckoner_own_description_, sent->bytes);
  size_t kept = 0;
  if (error) return reckoner_refuse_(box, error);
  /* In every exercise, since only the box knows which one 0 stands for. */
  for (size_t n = 0; n < sent->used / sizeof *descriptions; n++)
    if (!reckoner_same_id(descriptions[n].name.id, own->id)) descriptions[kept++] = descriptions[n];
  sent->used = kept * sizeof *descriptions;
  return reckoner_write_(box, RECKONER_END_, &name, sizeof name);
}

static inline int reckoner_shoot_(reckoner_client *box, reckoner_shot shot) {
  const char *error = reckoner_check_id_(shot.firer);
  if (!error) error = reckoner_check_position_(box, shot.position);
  if (!reckoner_within_(shot.velocity, 3, 1e5f)) error = "a velocity must be finite, and within 1e5";
  if (!reckoner_within_(&shot.range_m, 1, RECKONER_FINITE_) || shot.range_m < 0)
    error = "a range must be finite, and not negative";
  if (error) return reckoner_refuse_(box, error);
  if (shot.quantity == 0) shot.quantity = 1;
  shot.reserved = 0;
  return reckoner_write_(box, RECKONER_OWN_SHOT_, &shot, sizeof shot);
}

/* Sends a Fire. Start from all zeros, and give at least the firer and the position.
 * Returns the event's number, which is over 0; or -1 or RECKONER_UNSENT. */
static inline int reckoner_fire(reckoner_client *box, const reckoner_shot *shot) {
  reckoner_shot fire = *shot;
  int status;
  fire.kind = RECKONER_FIRE;
  fire.event = RECKONER_CAST(uint16_t, box->last_event_ % 65535 + 1);
  fire.result = 0;
  if ((status = reckoner_shoot_(box, fire)) != 0) return status;
  return box->last_event_ = fire.event;
}

/* Sends a Detonation, whose event is the number of its Fire. Returns 0, -1 or RECKONER_UNSENT. */
static inline int reckoner_detonate(reckoner_client *box, const reckoner_shot *shot) {
  reckoner_shot detonation = *shot;
  detonation.kind = RECKONER_DETONATION;
  detonation.range_m = 0;
  return reckoner_shoot_(box, detonation);
}

#endif /* RECKONER_NO_SOCKETS */
#endif /* RECKONER_H */
