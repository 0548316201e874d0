/* MC. Its methods are Memcache_Proxy's, which use the request's default pool when there is no object. */

#include "src/php/classes.h"

#include "src/php/mc/mc_arginfo.h"

void mcp_register_mc(void)
{
	register_class_MC();
}
