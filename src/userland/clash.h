/* Adds the way out to PHP's error about a program's class or function that has the name of one of ours. */

#ifndef MCP_CLASH_H
#define MCP_CLASH_H

void mcp_clash_hook_install(void);
void mcp_clash_hook_remove(void);

#endif
