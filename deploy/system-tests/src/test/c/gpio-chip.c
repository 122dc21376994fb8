/* Preloaded into a program, this answers the kernel's GPIO calls as a header's chip would.
 * Line 4 belongs to the 1-Wire driver. Each level that is set goes to standard error. */
#define _GNU_SOURCE
#include <linux/gpio.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LINES = 54, ONE_WIRE_LINE = 4, MAX_DESCRIPTORS = 1024 };

static unsigned line_of[MAX_DESCRIPTORS];

static int claim(unsigned line) {
  int descriptor = eventfd(0, 0);
  line_of[descriptor % MAX_DESCRIPTORS] = line;
  return descriptor;
}

int ioctl(int descriptor, unsigned long request, ...) {
  va_list rest;
  va_start(rest, request);
  void *argument = va_arg(rest, void *);
  va_end(rest);

  if (request == GPIO_GET_CHIPINFO_IOCTL) {
    struct gpiochip_info *chip = argument;
    strcpy(chip->name, "gpiochip0");
    snprintf(chip->label, sizeof chip->label, "%s", getenv("CHIP_LABEL"));
    chip->lines = LINES;
  } else if (request == GPIO_GET_LINEINFO_IOCTL) {
    struct gpioline_info *line = argument;
    if (line->line_offset == ONE_WIRE_LINE) {
      line->flags = GPIOLINE_FLAG_KERNEL;
      strcpy(line->consumer, "onewire");
    }
  } else if (request == GPIO_GET_LINEHANDLE_IOCTL) {
    struct gpiohandle_request *output = argument;
    output->fd = claim(output->lineoffsets[0]);
  } else if (request == GPIO_GET_LINEEVENT_IOCTL) {
    struct gpioevent_request *input = argument;
    input->fd = claim(input->lineoffset);
  } else if (request == GPIOHANDLE_GET_LINE_VALUES_IOCTL) {
    ((struct gpiohandle_data *)argument)->values[0] = 1;
  } else if (request == GPIOHANDLE_SET_LINE_VALUES_IOCTL) {
    fprintf(stderr, "line %u is %d\n", line_of[descriptor % MAX_DESCRIPTORS],
            ((struct gpiohandle_data *)argument)->values[0]);
  } else {
    return (int)syscall(SYS_ioctl, descriptor, request, argument);
  }
  return 0;
}
