/* Lets a site go on requiring its own MC.php: declarations of the userland classes are dropped as a file is compiled,
 * and the rest of the file is kept. */

#ifndef MCP_SWAP_H
#define MCP_SWAP_H

void mcp_swap_install(void);
void mcp_swap_remove(void);

#endif
