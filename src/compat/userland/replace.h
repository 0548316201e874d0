/* Rewrites a site's declarations of our names as its file is compiled. */
#ifndef MCP_REPLACE_H
#define MCP_REPLACE_H

void mcp_userland_hook_install(void);
void mcp_userland_hook_remove(void);

#endif
