/* The folder that keeps tables between runs, as files with stored blocks that are mapped into memory.
 *
 * A wrong bit gives a wrong length silently, yet hashing a table costs more than a solve. So a file is checked whole
 * when it is first seen, and a stamp beside it records its inode, size and times; it is checked again when any differs.
 * Only a file that is on the disk is stamped, so that a power cut cannot leave a stamp on other bytes.
 */
#ifndef PDB_CACHE_H
#define PDB_CACHE_H

#include "pdb/format.h"

#define CACHE_SUFFIX ".pdb"

/* $SLIDESTAR_TABLES, or slidestar under the XDG cache folder. */
bool cache_default_folder(Path *folder, Error *error);

bool cache_path(Path *path, const char *folder, const Pattern *pattern, Error *error);

/* If a file's name starts with one that cache_path gives for one of the kinds, finds the pattern and returns the rest;
 * else NULL. */
const char *cache_read_name(const char *name, const TableKind *const *kinds, Pattern *pattern);

/* Whether there is a file for the pattern, sound or not. */
bool cache_has(const char *folder, const Pattern *pattern);

/* Maps the pattern's table. It fails with ERROR_FILE if there is none to read, and with one of the table errors if the
 * file should be replaced. */
bool cache_find(const char *folder, const Pattern *pattern, SpacePool *spaces, const Job *job, Table *table,
                Error *error);

/* Waits for the sole right to write the pattern's file, which lasts until cache_publish or draft_discard. Look for the
 * table again after this: the process that was waited for has probably built it. */
bool cache_claim(const char *folder, const Pattern *pattern, const Job *job, Draft *draft, Error *error);

/* Writes and publishes the table, or else discards the draft. */
bool cache_publish(const Table *table, Draft *draft, const Job *job, Error *error);

/* Removes the stamp of a table's file, if it has one, so that the file is checked before its next use. */
void cache_distrust(const char *path);

/* Removes a table's file and its stamp. */
bool cache_remove(const char *path, Error *error);

#endif
