/* memcachedb::clear(): walks the expiry index and deletes what is due. It may be killed at any point, since it
 * deletes a value before its record, that before its entry, and the entries before their counter. */

#ifndef MCP_SWEEP_H
#define MCP_SWEEP_H

#include "src/compat/memcachedb/index.h"

typedef struct {
	zend_long start; /* 0: from the checkpoint */
	zend_long end;   /* 0: now */
	double budget;   /* seconds; 0: no limit */
	bool verbose;
} mcp_sweep_options;

typedef struct {
	zend_long start;
	zend_long end; /* the last second that was swept whole */
	zend_long deleted;
	zend_long kept; /* entries whose key had been given a later deadline, or none */
	bool complete;
} mcp_sweep_report;

mcp_sweep_report mcp_sweep(const mcp_index *index, const mcp_sweep_options *options);

#endif
