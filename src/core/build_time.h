/* What builders usually take at the site that has made the current call. These functions read the call stack. */

#ifndef MCP_BUILD_TIME_H
#define MCP_BUILD_TIME_H

#include "src/base/globals.h"

/* Seconds, or 0 if the host does not know. */
double mcp_build_time(void);
void mcp_build_time_learn(double seconds);

/* Learns from a build of the caller's own, and counts it in the statistics. */
void mcp_build_time_note_build(double seconds, size_t bytes);

/* For the statistics and the slow log. found is how many keys have come while the caller waited. */
void mcp_build_time_note_wait(const zend_string *key, double seconds, size_t found);

#endif
