/* A measured frame host that reads every pose of every frame.
 *
 *   pose_host HOST PORT compact|whole
 *
 * Like the benchmarks' Receiver, it prints 0, answers each line of its input with its counts, and
 * ends when that closes.
 */
#include "reckoner.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>

static double sum_of_poses(const reckoner_picture *picture) {
  double sum = 0;
  for (uint32_t i = 0; i < picture->header.index_limit; i++)
    if (picture->present[i]) sum += picture->poses[i].position[0] + picture->poses[i].orientation[0];
  return sum;
}

int main(int argc, char **argv) {
  reckoner_client box;
  reckoner_options options = {0};
  struct pollfd input = {0, POLLIN, 0};
  double checksum = 0;
  if (argc != 4) {
    fprintf(stderr, "usage: %s HOST PORT compact|whole\n", argv[0]);
    return 2;
  }
  setvbuf(stdout, NULL, _IOLBF, 0);
  options.whole_poses = strcmp(argv[3], "whole") == 0;
  if (reckoner_connect_with(&box, argv[1], argv[2], &options) == 0) puts("0");
  for (long frames = 1; reckoner_next(&box, RECKONER_FOREVER) > 0; frames++) {
    checksum += sum_of_poses(&box.picture);
    if (poll(&input, 1, 0) <= 0) continue;
    if (getchar() == EOF) return 0;
    printf("0 %ld 0 %g\n", frames, checksum);
  }
  fprintf(stderr, "%s:%s: %s\n", argv[1], argv[2], box.error);
  return 1;
}
