/* Asks servers how they are, all at once and each on a socket of its own. Only a login, a get of a key that nobody sets
 * and "stats" are sent, and nothing is recorded in a server's health or counts. */

#ifndef MCP_EXAM_H
#define MCP_EXAM_H

#include "src/net/address.h"
#include "src/net/channel.h"
#include "src/net/login.h"

/* The requests, in the order in which they are made. */
typedef enum {
	MCP_EXAM_GET,
	MCP_EXAM_LOGIN,
	MCP_EXAM_STATS,
	MCP_EXAM_SETTINGS,
} mcp_exam_step;

/* Starts as zeros but for the first group of fields, and must not move while it is run. */
typedef struct {
	const char *target; /* a name, an IP address, or with port 0 the path of a socket */
	int port;
	const mcp_tls_options *tls; /* NULL without TLS */
	mcp_login login;

	/* The findings. */
	mcp_exam_step step; /* the last that was begun: from MCP_EXAM_STATS on, the server serves us */
	mcp_fault fault;    /* why that step failed, if it did */
	bool has_logged_in;
	double skew;     /* seconds by which the server's clock is ahead; NAN if it does not tell */
	HashTable stats; /* the strings of "stats" and "stats settings", by name */

	mcp_ips ips;
	size_t next_ip;
	mcp_peer peer;
	mcp_channel channel;
	bool is_over;
} mcp_exam;

/* Returns within the timeout, not counting the lookups of names. Each exam is then to be released. */
void mcp_exams_run(mcp_exam *const *exams, size_t count, double timeout);
void mcp_exam_release(mcp_exam *exam);

/* NULL if the server did not give it. */
const char *mcp_exam_stat(const mcp_exam *exam, const char *name);

#endif
