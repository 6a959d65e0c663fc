/* Converts a network to the integers of a guide's file, and back. */
#ifndef PDB_BUILDER_NETWORK_FILE_H
#define PDB_BUILDER_NETWORK_FILE_H

#include "tools/pdb-builder/network.h"

/* The file has guide_file_size(network->side) bytes. */
void network_export(const Network *network, GuideFile *file);

/* The guide may have another side. The rows that it lacks stay as they are. */
void network_import(Network *network, const GuideFile *file);

#endif
