/* Lets a site go on requiring its own MC.php: declarations of the userland classes are dropped as a file is compiled,
 * and the rest of the file is kept. */

#ifndef MCP_REPLACE_H
#define MCP_REPLACE_H

void mcp_userland_hook_install(void);
void mcp_userland_hook_remove(void);

#endif
