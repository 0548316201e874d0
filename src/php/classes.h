/* Registration of the classes, each of which has a file and a stub of its own. */

#ifndef MCP_CLASSES_H
#define MCP_CLASSES_H

#include "src/base/globals.h"

/* What mcp_register_memcache() returned, or NULL if mcproxy.legacy_classes leaves Memcache out. */
extern zend_class_entry *mcp_memcache_class;

/* Declares Memcache or, where pecl/memcache already has, McProxy\Memcache as a child of that. */
zend_class_entry *mcp_register_memcache(zend_class_entry *pecl_class, int module_number);

void mcp_register_memcache_proxy(zend_class_entry *base);
void mcp_register_memcachedb(zend_class_entry *base);
void mcp_register_mc(void);

/* McProxy\Cache and McProxy\Build. */
void mcp_register_cache(void);

/* McProxy\Memcached. If is_global, it is called Memcached, and MemcachedException is declared too. */
void mcp_register_memcached(bool is_global, bool has_sessions);

/* For the worker's table of what objects with a persistent id share. */
void mcp_profiles_init(HashTable *profiles);

#endif
