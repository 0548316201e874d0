/* A site's own declaration of a legacy class: dropping it as its file is compiled, or else naming the way out. */
#ifndef MCP_REPLACE_H
#define MCP_REPLACE_H

void mcp_clash_hook_install(void);
void mcp_clash_hook_remove(void);

void mcp_userland_hook_install(void);
void mcp_userland_hook_remove(void);

#endif
