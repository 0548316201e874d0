#include "src/net/ketama.h"

/* A continuum of 100 servers takes 140 KB. */
#define MOST_KEPT 16

struct mcp_ketama {
	memcached_st *owner; /* a handle without servers, which is there to free the points */
	unsigned users;      /* the borrowers, and the worker's table */
};

static void release(mcp_ketama *ketama)
{
	if (!--ketama->users) {
		memcached_free(ketama->owner);
		pefree(ketama, true);
	}
}

static void release_entry(zval *entry)
{
	release(Z_PTR_P(entry));
}

void mcp_ketamas_init(HashTable *ketamas)
{
	zend_hash_init(ketamas, 0, NULL, release_entry, true);
}

/* The library has no call that only builds the continuum, so this sets an option to the value that it has. */
static mcp_ketama *build(memcached_st *library, hashkit_hash_fn hash)
{
	mcp_ketama *ketama = pemalloc(sizeof(*ketama), true);
	hashkit_hash_fn own_hash = library->hashkit.base_hash.function;

	library->hashkit.base_hash.function = hash;
	memcached_behavior_set(library, MEMCACHED_BEHAVIOR_SORT_HOSTS, library->flags.use_sort_hosts);
	library->hashkit.base_hash.function = own_hash;
	*ketama = (mcp_ketama){memcached_create(NULL), 1};
	if (!ketama->owner || !library->ketama.continuum) {
		zend_error_noreturn(E_ERROR, "libmemcached has no memory for a continuum");
	}
	ketama->owner->ketama = library->ketama;
	return ketama;
}

static int drop_oldest(zval *entry)
{
	return ZEND_HASH_APPLY_REMOVE | ZEND_HASH_APPLY_STOP;
}

mcp_ketama *mcp_ketama_lend(memcached_st *library, const zend_string *signature, hashkit_hash_fn hash)
{
	HashTable *kept = &MCP_G(ketamas);
	mcp_ketama *ketama = zend_hash_str_find_ptr(kept, ZSTR_VAL(signature), ZSTR_LEN(signature));

	if (!ketama) {
		if (zend_hash_num_elements(kept) >= MOST_KEPT) {
			zend_hash_apply(kept, drop_oldest);
		}
		ketama = build(library, hash);
		zend_hash_str_add_new_ptr(kept, ZSTR_VAL(signature), ZSTR_LEN(signature), ketama);
	}
	library->ketama = ketama->owner->ketama;
	ketama->users++;
	return ketama;
}

void mcp_ketama_take_back(mcp_ketama *ketama, memcached_st *library)
{
	library->ketama.continuum = NULL;
	library->ketama.continuum_count = library->ketama.continuum_points_counter = 0;
	release(ketama);
}
