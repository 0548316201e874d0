/* What a worker (a process, or a thread under ZTS) keeps. Each field is changed only by the file named beside it. */

#ifndef MCP_GLOBALS_H
#define MCP_GLOBALS_H

#ifdef HAVE_CONFIG_H
#include "config.h"
#endif

#include "src/base/php_versions.h"

typedef enum {
	MCP_REPLACE_AUTO,
	MCP_REPLACE_ALWAYS,
	MCP_REPLACE_NEVER,
	MCP_REPLACE_CHECK,
} mcp_replace_mode;

typedef enum {
	MCP_LOGIN_TEXT,
	MCP_LOGIN_SASL,
	MCP_LOGIN_MEMCACHIER,
} mcp_login_method;

typedef enum {
	MCP_TRANSPORT_AUTO,
	MCP_TRANSPORT_LIBMEMCACHED,
	MCP_TRANSPORT_DIRECT,
} mcp_transport_choice;

/* mcproxy.guard_misses. */
typedef struct {
	double threshold; /* seconds; 0: off */
	bool only_observes;
} mcp_guarding;

/* Times are in seconds, sizes in bytes. */
typedef struct {
	double timeout; /* 0: that of the replaced extension */
	double lease;
	double wait;  /* negative: while a lease is live */
	double hedge; /* 0: never */
	double local_ttl;
	double outage_ttl;
	double prefetch;
	double discovery_interval;
	double slow_log; /* 0: off */
	mcp_guarding guard_misses;
	size_t local_size; /* as a script may have set it: the largest copy */
	size_t host_size;  /* the same setting as the configuration gives it */
	size_t max_value_size;
	size_t decoded_size;
	zend_string *username;
	zend_string *password;
	zend_string *tls_ca, *tls_cert, *tls_key;
	zend_string *allowed_classes; /* NULL: as mcproxy.allowed_classes is at the moment */
	mcp_login_method login;
	mcp_transport_choice transport;
	bool tls_verify;
	bool outage_gets;
	bool skip_broken_objects;
	bool protect_decoded;
	mcp_replace_mode replace_userland;
	unsigned legacy_classes; /* a set of mcp_legacy_class, fixed at startup */
	unsigned provided;       /* likewise, of the names in php/provides.h */
} mcp_settings;

/* memcached.compression_threshold and memcached.compression_factor. */
typedef struct {
	zend_long threshold;
	double factor;
} mcp_compression_settings;

/* The statistics. The host store keeps them by these numbers, so a new statistic goes last. */
typedef enum {
	MCP_STAT_HITS,
	MCP_STAT_LOCAL_HITS,
	MCP_STAT_STALE_HITS,
	MCP_STAT_MISSES,
	MCP_STAT_LEASES_WON,
	MCP_STAT_LEASES_TAKEN_OVER,
	MCP_STAT_WAITS,
	MCP_STAT_WAIT_MICROSECONDS,
	MCP_STAT_WAIT_TIMEOUTS,
	MCP_STAT_ABANDONED_WAITS,
	MCP_STAT_FAILING_KEYS,
	MCP_STAT_FENCED_WRITES,
	MCP_STAT_OUTAGE_HITS,
	MCP_STAT_MISSED_WRITES,
	MCP_STAT_ERRORS,
	MCP_STAT_ROUND_TRIPS,
	MCP_STAT_PREFETCHED,
	MCP_STAT_PREFETCH_USED,
	MCP_STAT_HEDGES,
	MCP_STAT_HANDED_OVER,
	MCP_STAT_GUARDED_MISSES,
	MCP_STAT_GUARD_WAITS,
	MCP_STAT_BUILDS_SAVED,
	MCP_STAT_WAITS_IN_VAIN,
	MCP_STAT_DECODED_HITS,
	MCP_STAT_COUNT,
} mcp_stat;

/* The error levels that are switched off for the moment. */
typedef struct {
	bool active;
	int reported, handled;
} mcp_silence;

/* What a worker knows of its pool of PHP workers. */
typedef struct {
	uint64_t scope;
	unsigned generation;           /* mcp_fork_generation plus 1, once scope is known */
	uint64_t waited_in, worked_in; /* the periods in which it last did each */
} mcp_crowd_entry;

/* A request as the holder of notices. */
typedef struct {
	double id;           /* 0 until its first notice */
	double announced_at; /* Unix time at which it last told the host its process id */
} mcp_holder;

ZEND_BEGIN_MODULE_GLOBALS(mcproxy)
	mcp_settings settings;                          /* php/settings.c */
	mcp_compression_settings memcached_compression; /* php/memcached/settings.c */

	/* Kept from one request to the next, in persistent memory. */
	HashTable servers;                        /* net/servers.c */
	HashTable *tls_contexts;                  /* net/tls.c; NULL until needed */
	HashTable continuums;                     /* net/placement.c */
	HashTable ketamas;                        /* net/ketama.c */
	struct mcp_save_path *save_path;          /* php/session/path_memcached.c; NULL, or the latest */
	HashTable profiles;                       /* php/memcached/memcached.c */
	struct mcp_block *host;                   /* host/host.c; NULL until it has attached, or if there is none */
	bool has_attached;                        /* likewise */
	uint64_t pid_namespace;                   /* host/process.c */
	unsigned pid_namespace_generation;        /* likewise */
	uint64_t published_stats[MCP_STAT_COUNT]; /* net/statistics.c: what the host has of this worker's counts */
	double publish_at;                        /* likewise; steady clock */
	struct mcp_decoded_copies *decoded;       /* format/decoded.c; NULL until needed */
	void *compressor;                         /* format/compress.c; NULL until needed */
	void *decompressor;                       /* likewise */
	void *zstd_packer;                        /* likewise */
	void *zstd_unpacker;                      /* likewise */
	uint64_t earlier_stats[MCP_STAT_COUNT];   /* base/status.c: the requests before this one */
	unsigned useless_trails;                  /* store/prefetch.c: in a row */
	size_t resting_reads;                     /* likewise: how many are to pass without prefetching */
	mcp_crowd_entry crowd;                    /* host/crowd.c */
	double next_trouble_log;                  /* base/status.c; steady clock */

	/* Zero at the start of every request. */
	uint64_t stats[MCP_STAT_COUNT]; /* base/status.h */
	HashTable *allowed_classes;     /* base/serializer.c; NULL until needed */
	HashTable *fiber_streams;       /* base/serializer_scope.c; NULL until a Fiber serializes */
	const void *quiet_call;         /* base/serializer_scope.c: the frame of the call that is unserializing, or NULL */
	mcp_silence silence;            /* base/serializer_scope.c */
	struct mcp_claims *claims;      /* core/claim.c; NULL until a key is claimed */
	struct mcp_inputs *builders;    /* core/inputs.c: those that are running, the latest first */
	struct mcp_misses *misses;      /* core/misses.c; NULL until a read is noted */
	mcp_holder holder;              /* core/notice.c */
	bool has_responded;             /* core/response.c */
	struct mcp_ahead *ahead;        /* store/prefetch.c; NULL until a read is open to guessing */
	HashTable *recent;              /* store/recent.c; NULL until needed */
	double locked_at;               /* store/copies.c; Unix time */
	struct mcp_buffer *buffer;      /* compat/memcached/buffer.c; NULL unless writes are waiting */
	HashTable *spaces;              /* cache/space.c; NULL until a namespace's marker is read */
	struct mcp_deferred *deferred;  /* php/cache/deferred.c: the latest first */
	struct mcp_deferred *deferred_due;       /* likewise: older than those, and the oldest first */
	bool awaits_shutdown;                    /* likewise */
	uint64_t dropped_builds;                 /* likewise; outlasts the request */
	char *save_path_copy;                    /* php/session/handler.c */
	const struct mcp_original *probed_class; /* compat/userland/yield.c */
	struct mcp_prefix *prefix;               /* net/prefix.c; NULL until a call is made */
	struct mcp_pool *default_pool;           /* php/default_pool.c; NULL until MC is used */
	bool default_pool_current;               /* php/default_pool.c */
ZEND_END_MODULE_GLOBALS(mcproxy)

ZEND_EXTERN_MODULE_GLOBALS(mcproxy)

#define MCP_G(field) ZEND_MODULE_GLOBALS_ACCESSOR(mcproxy, field)

#if defined(ZTS) && defined(COMPILE_DL_MCPROXY)
ZEND_TSRMLS_CACHE_EXTERN()
#endif

#endif
