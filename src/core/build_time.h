/* What builders usually take at the site that has made the current call. Both functions read the call stack. */

#ifndef MCP_BUILD_TIME_H
#define MCP_BUILD_TIME_H

/* Seconds, or 0 if the host does not know. */
double mcp_build_time(void);
void mcp_build_time_learn(double seconds);

#endif
