/* A Reckoner frame client for C99 and C++11. Copy this one file; there is nothing to link.
 *
 *   reckoner_client box;
 *   reckoner_connect(&box, "127.0.0.1", "3100");
 *   while (reckoner_next(&box, RECKONER_FOREVER) > 0)
 *     for (uint32_t i = 0; i < box.picture.header.index_limit; i++)
 *       if (box.picture.present[i]) draw(box.picture.poses[i].position);
 *   puts(box.error);
 *   reckoner_close(&box);
 *
 * Use a client from one thread at a time. The connection needs POSIX sockets; elsewhere, define
 * RECKONER_NO_SOCKETS and hand your own bytes to reckoner_frame_length and reckoner_apply.
 * The format is in docs/frame-format.md.
 */
#ifndef RECKONER_H
#define RECKONER_H

/* Under -std=c99 and the like, include this file first or compile with -D_DEFAULT_SOURCE. */
#if defined(__STRICT_ANSI__) && !defined(_DEFAULT_SOURCE)
#define _DEFAULT_SOURCE 1
#endif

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

#define RECKONER_MAX_FRAME_BYTES (256u << 20)
#define RECKONER_MAX_ENTITIES (1u << 20)

/* ---- The records of a frame ---- */

enum { RECKONER_ECEF, RECKONER_GEODETIC, RECKONER_LOCAL };
enum { RECKONER_DEACTIVATED = 1, RECKONER_TIMED_OUT, RECKONER_FILTERED };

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
  uint32_t entity_count, index_limit, reserved;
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

/* Fails to compile if a packing option has changed the layout. */
typedef char reckoner_layout_check
    [sizeof(reckoner_header) == 96 && sizeof(reckoner_removal) == 16 &&
     sizeof(reckoner_description) == 56 && sizeof(reckoner_pose) == 56 &&
     sizeof(reckoner_part) == 32 ? 1 : -1];

/* ---- The picture ---- */

/* Start from all zeros. Every pointer lasts until the next frame is read. */
typedef struct {
  reckoner_header header; /* Of the last frame. */

  /* By index, below header.index_limit. The others mean something only where present is 1. */
  uint8_t *present;
  reckoner_description *descriptions;
  reckoner_pose *poses;
  reckoner_part **parts; /* parts[i] has descriptions[i].part_count of them. */

  /* What the last frame brought; the counts are in the header. */
  const reckoner_removal *removals;
  const reckoner_description *described; /* Entities that are new, or look different. */

  /* Private. */
  const uint8_t *next_pdu;
  uint32_t pdus_left, capacity, size;
} reckoner_picture;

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

static inline size_t reckoner_pdu_record_bytes_(uint32_t length) {
  return 8 + (RECKONER_CAST(size_t, length) + 7) / 8 * 8;
}

/* The last frame's next PDU, as on the LAN and at least 12 bytes long; null after the last. */
static inline const uint8_t *reckoner_next_pdu(reckoner_picture *picture, uint32_t *length) {
  const uint8_t *record = picture->next_pdu;
  if (picture->pdus_left == 0) return RECKONER_NULL;
  memcpy(length, record, sizeof *length);
  picture->next_pdu += reckoner_pdu_record_bytes_(*length);
  picture->pdus_left--;
  return record + 8;
}

/* Frees the picture and leaves it empty, ready for another connection. */
static inline void reckoner_clear(reckoner_picture *picture) {
  for (uint32_t i = 0; i < picture->capacity; i++) free(picture->parts[i]);
  free(picture->present);
  free(picture->descriptions);
  free(picture->poses);
  free(picture->parts);
  memset(picture, 0, sizeof *picture);
}

/* Reads a frame's length from its first 96 bytes. Returns null, or what is wrong. */
static inline const char *reckoner_frame_length(const void *frame, uint32_t *length) {
  reckoner_header header;
  memcpy(&header, frame, sizeof header);
  if (memcmp(header.magic, "RKNR", 4) != 0) return "this is not a Reckoner frame port";
  if (header.version != 1) return "bad frame: unknown version";
  if (header.length < sizeof header || header.length > RECKONER_MAX_FRAME_BYTES ||
      header.length % 8 != 0)
    return "bad frame: length";
  *length = header.length;
  return RECKONER_NULL;
}

/* Lengthens an array with zeros. If it cannot, it clears *ok and returns the array as it was. */
static inline void *reckoner_grow_(void *array, size_t size, size_t from, size_t to, int *ok) {
  uint8_t *grown = RECKONER_CAST(uint8_t *, realloc(array, to * size));
  if (!grown) {
    *ok = 0;
    return array;
  }
  memset(grown + from * size, 0, (to - from) * size);
  return grown;
}

static inline int reckoner_reserve_(reckoner_picture *p, uint32_t limit) {
  uint32_t from = p->capacity, to = limit + limit / 2;
  int ok = 1;
  if (limit <= from) return 1;
  p->present = RECKONER_CAST(uint8_t *, reckoner_grow_(p->present, 1, from, to, &ok));
  p->descriptions = RECKONER_CAST(
      reckoner_description *, reckoner_grow_(p->descriptions, sizeof *p->descriptions, from, to, &ok));
  p->poses = RECKONER_CAST(reckoner_pose *, reckoner_grow_(p->poses, sizeof *p->poses, from, to, &ok));
  p->parts = RECKONER_CAST(reckoner_part **, reckoner_grow_(p->parts, sizeof *p->parts, from, to, &ok));
  if (ok) p->capacity = to;
  return ok;
}

static inline int reckoner_has_(const reckoner_picture *p, uint32_t index) {
  return index < p->header.index_limit && p->present[index];
}

static inline const char *reckoner_remove_(reckoner_picture *p, const reckoner_removal *removal) {
  if (!reckoner_has_(p, removal->index)) return "bad frame: removal of an unknown index";
  if (removal->reason < RECKONER_DEACTIVATED || removal->reason > RECKONER_FILTERED)
    return "bad frame: removal reason";
  p->present[removal->index] = 0;
  p->size--;
  return RECKONER_NULL;
}

static inline const char *reckoner_describe_(reckoner_picture *p, const reckoner_description *d) {
  uint32_t i = d->index;
  int ok = 1;
  if (i >= p->header.index_limit) return "bad frame: index past its limit";
  if (d->part_count > p->descriptions[i].part_count)
    p->parts[i] = RECKONER_CAST(
        reckoner_part *, reckoner_grow_(p->parts[i], sizeof **p->parts, 0, d->part_count, &ok));
  if (!ok) return "out of memory";
  p->size += p->present[i] ? 0u : 1u;
  p->present[i] = 1;
  p->descriptions[i] = *d;
  return RECKONER_NULL;
}

static inline const char *reckoner_check_pdus_(const uint8_t *at, size_t left, uint32_t count) {
  for (; count > 0; count--) {
    uint32_t length;
    if (left < 8) return "bad frame: PDU count";
    memcpy(&length, at, sizeof length);
    if (length < 12 || length > left - 8) return "bad frame: PDU length";
    at += reckoner_pdu_record_bytes_(length);
    left -= reckoner_pdu_record_bytes_(length);
  }
  return RECKONER_NULL;
}

/* The header's counts are known to fit in the frame. */
static inline const char *reckoner_apply_sections_(reckoner_picture *p, const reckoner_header *h) {
  const char *error;
  const void *at = h + 1;
  const reckoner_pose *poses;
  const reckoner_part *parts;

  p->removals = RECKONER_CAST(const reckoner_removal *, at);
  for (uint32_t n = 0; n < h->removal_count; n++)
    if ((error = reckoner_remove_(p, p->removals + n)) != RECKONER_NULL) return error;

  at = p->removals + h->removal_count;
  p->described = RECKONER_CAST(const reckoner_description *, at);
  for (uint32_t n = 0; n < h->description_count; n++)
    if ((error = reckoner_describe_(p, p->described + n)) != RECKONER_NULL) return error;

  at = p->described + h->description_count;
  poses = RECKONER_CAST(const reckoner_pose *, at);
  for (uint32_t n = 0; n < h->pose_count; n++) {
    if (!reckoner_has_(p, poses[n].index)) return "bad frame: pose of an unknown index";
    p->poses[poses[n].index] = poses[n];
  }

  at = poses + h->pose_count;
  parts = RECKONER_CAST(const reckoner_part *, at);
  for (uint32_t n = 0; n < h->part_count; n++) {
    uint32_t i = parts[n].index;
    if (!reckoner_has_(p, i) || parts[n].number >= p->descriptions[i].part_count)
      return "bad frame: unknown part";
    p->parts[i][parts[n].number] = parts[n];
  }

  at = parts + h->part_count;
  p->next_pdu = RECKONER_CAST(const uint8_t *, at);
  p->pdus_left = h->pdu_count;
  return p->size == h->entity_count ? RECKONER_NULL : "bad frame: entity count";
}

static inline const char *reckoner_try_apply_(reckoner_picture *p, const void *frame, size_t bytes) {
  const reckoner_header *h = RECKONER_CAST(const reckoner_header *, frame);
  const char *error;
  uint32_t length = 0;
  uint64_t pdus_at = sizeof *h;
  if (bytes < sizeof *h) return "bad frame: cut short";
  if ((error = reckoner_frame_length(frame, &length)) != RECKONER_NULL) return error;
  if (length > bytes) return "bad frame: cut short";
  if (h->axes > RECKONER_LOCAL) return "bad frame: unknown axes";
  if (h->index_limit > RECKONER_MAX_ENTITIES || h->index_limit < p->header.index_limit)
    return "bad frame: index limit";
  pdus_at += RECKONER_CAST(uint64_t, h->removal_count) * sizeof(reckoner_removal);
  pdus_at += RECKONER_CAST(uint64_t, h->description_count) * sizeof(reckoner_description);
  pdus_at += RECKONER_CAST(uint64_t, h->pose_count) * sizeof(reckoner_pose);
  pdus_at += RECKONER_CAST(uint64_t, h->part_count) * sizeof(reckoner_part);
  if (pdus_at > length) return "bad frame: record count";
  error = reckoner_check_pdus_(RECKONER_CAST(const uint8_t *, frame) + pdus_at,
                               length - RECKONER_CAST(uint32_t, pdus_at), h->pdu_count);
  if (error) return error;
  if (!reckoner_reserve_(p, h->index_limit)) return "out of memory";
  p->header = *h;
  return reckoner_apply_sections_(p, h);
}

/* Applies one whole frame, which must start on a multiple of 8 in memory from malloc.
 * Returns null; or what is wrong, and then the picture is empty and the connection of no more use. */
static inline const char *reckoner_apply(reckoner_picture *picture, const void *frame, size_t bytes) {
  const char *error = reckoner_try_apply_(picture, frame, bytes);
  if (error) reckoner_clear(picture);
  return error;
}

/* ---- The connection ---- */

#ifndef RECKONER_NO_SOCKETS

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define RECKONER_FOREVER (-1)
#define RECKONER_MAX_LEAD_US 10000000
#define RECKONER_MAX_DATAGRAM_BYTES 65507u
/* Connecting or sending fails if the box takes longer than this. */
#define RECKONER_PATIENCE_S 5

typedef struct {
  reckoner_picture picture;
  char error[128]; /* Why the last call failed. */
  int socket;      /* -1 once the connection has ended. */

  /* Private. */
  uint8_t *buffer;
  size_t capacity, start, end, wake_after_bytes;
  uint32_t last_request;
} reckoner_client;

/* Ends the connection and frees everything. Call it once done, whatever has failed. */
static inline void reckoner_close(reckoner_client *box) {
  if (box->socket >= 0) close(box->socket);
  box->socket = -1;
  reckoner_clear(&box->picture);
  free(box->buffer);
  box->buffer = RECKONER_NULL;
  box->capacity = box->start = box->end = 0;
}

static inline int reckoner_refuse_(reckoner_client *box, const char *why) {
  snprintf(box->error, sizeof box->error, "%s", why);
  return -1;
}

static inline int reckoner_fail_(reckoner_client *box, const char *why) {
  reckoner_refuse_(box, why);
  reckoner_close(box);
  return -1;
}

static inline int reckoner_fail_errno_(reckoner_client *box) {
  return reckoner_fail_(box, strerror(errno == EAGAIN || errno == EINPROGRESS ? ETIMEDOUT : errno));
}

/* Sets up the client and connects it. Returns 0, or -1 with the reason in box->error. */
static inline int reckoner_connect(reckoner_client *box, const char *host, const char *port) {
  struct addrinfo wanted, *found;
  struct sockaddr address;
  struct timeval patience = {RECKONER_PATIENCE_S, 0};
  int on = 1, status;
  memset(box, 0, sizeof *box);
  box->socket = -1;
  memset(&wanted, 0, sizeof wanted);
  wanted.ai_family = AF_INET;
  wanted.ai_socktype = SOCK_STREAM;
  if ((status = getaddrinfo(host, port, &wanted, &found)) != 0)
    return reckoner_fail_(box, gai_strerror(status));
  address = *found->ai_addr;
  freeaddrinfo(found);
  if ((box->socket = socket(AF_INET, SOCK_STREAM, 0)) < 0 ||
      setsockopt(box->socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0 ||
      setsockopt(box->socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) != 0 ||
      connect(box->socket, &address, sizeof address) != 0)
    return reckoner_fail_errno_(box);
  return 0;
}

static inline int64_t reckoner_now_ms_(void) {
  struct timespec now;
  int64_t seconds;
  clock_gettime(CLOCK_MONOTONIC, &now);
  seconds = now.tv_sec;
  return seconds * 1000 + now.tv_nsec / 1000000;
}

/* Moves what is unread to the front, and makes room for a frame of this size and a little more. */
static inline int reckoner_make_room_(reckoner_client *box, size_t frame_bytes) {
  int ok = 1;
  if (box->start > 0) memmove(box->buffer, box->buffer + box->start, box->end - box->start);
  box->end -= box->start;
  box->start = 0;
  if (box->capacity < frame_bytes + frame_bytes / 8 + 65536) {
    size_t capacity = frame_bytes + frame_bytes / 4 + 131072;
    box->buffer = RECKONER_CAST(uint8_t *, reckoner_grow_(box->buffer, 1, box->end, capacity, &ok));
    if (ok) box->capacity = capacity;
  }
  return ok;
}

/* Sleeps until that many bytes have come, so that a frame of many segments wakes the host once. */
static inline void reckoner_wait_(reckoner_client *box, size_t missing_bytes, int timeout_ms) {
  struct pollfd readable = {box->socket, POLLIN, 0};
  if (missing_bytes != box->wake_after_bytes) {
    int bytes = RECKONER_CAST(int, missing_bytes);
    setsockopt(box->socket, SOL_SOCKET, SO_RCVLOWAT, &bytes, sizeof bytes);
    box->wake_after_bytes = missing_bytes;
  }
  poll(&readable, 1, timeout_ms);
}

/* Applies the next frame to box->picture, waiting up to timeout_ms or RECKONER_FOREVER.
 * Returns 1 for a frame; 0 if none came, which leaves the entities as they were; or -1 if the
 * connection has ended, which empties the picture. With a frame loop of your own, call it with a
 * timeout of 0 until it returns 0. */
static inline int reckoner_next(reckoner_client *box, int timeout_ms) {
  reckoner_header *last = &box->picture.header;
  int64_t deadline_ms = reckoner_now_ms_() + timeout_ms;
  if (box->socket < 0) return -1;
  /* These point into the buffer, which is about to change. */
  last->removal_count = last->description_count = box->picture.pdus_left = 0;
  for (;;) {
    size_t have = box->end - box->start;
    uint32_t length = last->next_least_bytes;
    int64_t left_ms = deadline_ms - reckoner_now_ms_();
    int may_wait = timeout_ms < 0 || left_ms > 0;
    ssize_t got;
    if (have >= sizeof *last) {
      const uint8_t *frame = box->buffer + box->start;
      const char *error = reckoner_frame_length(frame, &length);
      if (!error && have >= length) error = reckoner_apply(&box->picture, frame, length);
      if (error) return reckoner_fail_(box, error);
      if (have >= length) {
        box->start += length;
        return 1;
      }
    } else if (length < sizeof *last || length > RECKONER_MAX_FRAME_BYTES) {
      length = sizeof *last;
    }
    if (!reckoner_make_room_(box, length)) return reckoner_fail_(box, "out of memory");
    if (may_wait) reckoner_wait_(box, length - have, timeout_ms < 0 ? -1 : RECKONER_CAST(int, left_ms));
    got = recv(box->socket, box->buffer + box->end, box->capacity - box->end, MSG_DONTWAIT);
    if (got == 0) return reckoner_fail_(box, "the box closed the connection");
    if (got > 0) box->end += RECKONER_CAST(size_t, got);
    else if (errno != EAGAIN && errno != EINTR) return reckoner_fail_errno_(box);
    else if (!may_wait) return 0;
  }
}

static inline int reckoner_write_(reckoner_client *box, uint32_t type, const void *body, size_t bytes) {
  uint32_t header[2] = {RECKONER_CAST(uint32_t, 8 + bytes), type};
  uint8_t *message;
  size_t sent = 0;
  if (box->socket < 0) return -1;
  /* One write, so that the message leaves in one segment where it fits. */
  if (!(message = RECKONER_CAST(uint8_t *, malloc(header[0])))) return reckoner_fail_(box, "out of memory");
  memcpy(message, header, sizeof header);
  memcpy(message + sizeof header, body, bytes);
  while (sent < header[0]) {
    ssize_t wrote = send(box->socket, message + sent, header[0] - sent, MSG_NOSIGNAL);
    if (wrote >= 0) sent += RECKONER_CAST(size_t, wrote);
    else if (errno != EINTR) break;
  }
  /* The caller may be part way through the picture, so freeing it is left to reckoner_next. */
  if (sent < header[0]) {
    reckoner_refuse_(box, strerror(errno));
    shutdown(box->socket, SHUT_RDWR);
  }
  free(message);
  return sent < header[0] ? -1 : 0;
}

/* Asks for the world as of now plus the lead, which ends frames at the fixed rate. Returns the
 * number that picture.header.request has once the reply is applied, or -1. */
static inline int64_t reckoner_request(reckoner_client *box, int32_t lead_us) {
  uint32_t body[2];
  if (lead_us < -RECKONER_MAX_LEAD_US || lead_us > RECKONER_MAX_LEAD_US)
    return reckoner_refuse_(box, "the lead must be within 10 s");
  body[0] = box->last_request = box->last_request % 0x7FFFFFFFu + 1;
  body[1] = RECKONER_CAST(uint32_t, lead_us);
  return reckoner_write_(box, 1, body, sizeof body) < 0 ? -1 : RECKONER_CAST(int64_t, body[0]);
}

/* Sends one datagram of the host's own PDUs to the LAN and the box's other hosts. Returns 0 or -1. */
static inline int reckoner_send(reckoner_client *box, const void *datagram, size_t bytes) {
  if (bytes == 0 || bytes > RECKONER_MAX_DATAGRAM_BYTES)
    return reckoner_refuse_(box, "a datagram holds 1 to 65507 bytes");
  return reckoner_write_(box, 2, datagram, bytes);
}

#endif /* RECKONER_NO_SOCKETS */
#endif /* RECKONER_H */
