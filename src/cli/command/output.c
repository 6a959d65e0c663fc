#include "src/cli/command/output.h"

#include <errno.h>
#include <string.h>

#include "src/cli/command/terminal.h"

static bool write_failed;

static bool record(bool failed) {
    if (failed && !write_failed) {
        write_failed = true;
        complain("cannot write to standard output: %s", strerror(errno));
    }
    return !write_failed;
}

bool output_is_sound(void) {
    return record(ferror(stdout));
}

bool output_flush(void) {
    return record(fflush(stdout) != 0 || ferror(stdout));
}

bool output_close(void) {
    output_flush();
    return record(fclose(stdout) != 0);
}

size_t multibyte_length(const unsigned char *bytes) {
    unsigned char first = bytes[0];
    unsigned char least = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
    unsigned char most = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
    if (first < 0xc2 || first > 0xf4 || bytes[1] < least || bytes[1] > most)
        return 0;
    size_t length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    for (size_t index = 2; index < length; index++) {
        if ((bytes[index] & 0xc0) != 0x80)
            return 0;
    }
    return length;
}

/* The number of leading bytes that need no escape. */
static size_t plain_length(const unsigned char *bytes) {
    size_t length = 0, step;
    do {
        unsigned char byte = bytes[length];
        step = byte >= 0x80 ? multibyte_length(bytes + length) : byte >= ' ' && byte != '"' && byte != '\\';
        length += step;
    } while (step);
    return length;
}

void json_write_string(FILE *stream, const char *text) {
    fputc('"', stream);
    for (const unsigned char *bytes = (const unsigned char *)text;; bytes++) {
        size_t length = plain_length(bytes);
        fwrite(bytes, 1, length, stream);
        bytes += length;
        if (!*bytes)
            break;
        if (*bytes == '"' || *bytes == '\\' || *bytes == '\n')
            fprintf(stream, "\\%c", *bytes == '\n' ? 'n' : *bytes);
        else
            fprintf(stream, "\\u%04x", *bytes < 0x80 ? *bytes : 0xfffd);
    }
    fputc('"', stream);
}
