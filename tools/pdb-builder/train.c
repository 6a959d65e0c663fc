/* pdb-builder train. */
#include <stdlib.h>

#include "platform/memory.h"
#include "tools/pdb-builder/network_file.h"
#include "tools/pdb-builder/self_play.h"
#include "tools/pdb-builder/work.h"

enum { MIN_SIDE = 3, DEFAULT_SAMPLES = 100000000 };

static bool plan_course(const Settings *settings, Course *course, Error *error) {
    *course = (Course){.min_side = settings->min_side ? settings->min_side : settings->side,
                       .samples = settings->samples ? settings->samples : DEFAULT_SAMPLES,
                       .starts_short = true};
    if (settings->side < MIN_SIDE || settings->side > GUIDE_MAX_SIDE)
        return FAIL(error, SLIDESTAR_BAD_ARGUMENT, "train needs a --side from %d to %d", MIN_SIDE, GUIDE_MAX_SIDE);
    if (course->min_side < MIN_SIDE || course->min_side > settings->side)
        return FAIL(error, SLIDESTAR_BAD_ARGUMENT, "--min-side must be from %d to %d", MIN_SIDE, settings->side);
    return settings->output || FAIL(error, SLIDESTAR_BAD_ARGUMENT, "train needs -o FILE, for the guide");
}

static bool start_from(const char *path, Network *network, Course *course, Error *error) {
    uint8_t *bytes;
    FileId id;
    if (!file_map(path, &bytes, &id, error))
        return false;
    bool is_sound = guide_file_is_sound(bytes, id.size);
    if (is_sound) {
        const GuideFile *file = (const GuideFile *)bytes;
        network_import(network, file);
        course->starts_short = file->side < network->side;
    }
    memory_release(bytes, id.size);
    return is_sound || FAIL(error, SLIDESTAR_BAD_ARGUMENT, "%s is not a guide that this version has trained", path);
}

static bool write_guide(const Network *network, AtomicFile *draft, Error *error) {
    size_t size = guide_file_size(network->side);
    GuideFile *file = malloc(size);
    if (!file)
        return FAIL_MEMORY(error);
    network_export(network, file);
    bool is_written = atomic_file_write(draft, file, size, error);
    free(file);
    return is_written;
}

/* The file is opened first, so that a bad path costs no training. */
static bool train_into_file(Work *work, Network *network, const Course *course, Random *random) {
    AtomicFile draft;
    if (atomic_file_open_through_link(&draft, work->settings->output, &work->error) != ATOMIC_FILE_OPEN)
        return false;
    work_label(work, "training a guide for %dx%d", network->side, network->side);
    if (self_play(network, course, random, &work->job, &work->error) && write_guide(network, &draft, &work->error))
        return atomic_file_publish(&draft, &work->error);
    atomic_file_discard(&draft);
    return false;
}

static int train(Work *work, const char *operand) {
    (void)operand;
    const Settings *settings = work->settings;
    Course course;
    if (!plan_course(settings, &course, &work->error))
        return work_complain(work);
    Random random = {settings->seed};
    Network *network = network_new(settings->side, &random);
    if (!network) {
        error_no_memory(&work->error);
        return work_complain(work);
    }
    bool is_ready = !settings->from || start_from(settings->from, network, &course, &work->error);
    bool is_trained = is_ready && train_into_file(work, network, &course, &random);
    network_free(network);
    if (!is_trained)
        return work_complain(work);
    work_result("%s", settings->output);
    return EXIT_SUCCESS;
}

int run_train(void *settings, int count, char **operands) {
    return work_run(settings, count, operands, train);
}
