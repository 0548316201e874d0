PHP_ARG_ENABLE([mcproxy],
  [whether to enable mcproxy],
  [AS_HELP_STRING([--enable-mcproxy], [Enable mcproxy])])

PHP_ARG_WITH([mcproxy-libdeflate],
  [whether mcproxy is to use libdeflate],
  [AS_HELP_STRING([--without-mcproxy-libdeflate], [mcproxy: compress with zlib even if libdeflate is found])],
  [auto],
  [no])

if test "$PHP_MCPROXY" != "no"; then
  dnl Earlier releases can return another key's value after a timeout.
  PKG_CHECK_MODULES([LIBMEMCACHED], [libmemcached >= 1.1.4])

  mcproxy_libdeflate=no
  if test "$PHP_MCPROXY_LIBDEFLATE" != "no"; then
    PKG_CHECK_MODULES([LIBDEFLATE], [libdeflate], [mcproxy_libdeflate=yes], [
      AS_IF([test "$PHP_MCPROXY_LIBDEFLATE" = "yes"], [AC_MSG_ERROR([libdeflate was asked for, and not found])])
    ])
  fi
  if test "$mcproxy_libdeflate" = "yes"; then
    AC_DEFINE([HAVE_MCPROXY_LIBDEFLATE], [1], [Define to 1 if mcproxy compresses with libdeflate.])
    mcproxy_cflags="$LIBMEMCACHED_CFLAGS $LIBDEFLATE_CFLAGS"
    mcproxy_libs="$LIBMEMCACHED_LIBS $LIBDEFLATE_LIBS"
  else
    PKG_CHECK_MODULES([ZLIB], [zlib])
    mcproxy_cflags="$LIBMEMCACHED_CFLAGS $ZLIB_CFLAGS"
    mcproxy_libs="$LIBMEMCACHED_LIBS $ZLIB_LIBS"
  fi

  PHP_EVAL_INCLINE([$mcproxy_cflags])
  PHP_EVAL_LIBLINE([$mcproxy_libs -lm], [MCPROXY_SHARED_LIBADD])
  PHP_SUBST([MCPROXY_SHARED_LIBADD])

  mcproxy_sources="mcproxy.c envelope.c \
    src/base/isolation.c src/base/platform.c src/base/serializer.c src/base/stats.c src/base/status.c \
    src/base/text.c \
    src/store/address.c src/store/admin.c src/store/compress.c src/store/health.c src/store/key.c src/store/local.c \
    src/store/multiget.c src/store/pecl_settings.c src/store/placement.c src/store/pool.c src/store/server.c \
    src/store/store.c src/store/value.c src/store/wire.c \
    src/cache/counter.c src/cache/deadline.c src/cache/decision.c src/cache/entry.c src/cache/index.c \
    src/cache/lease.c src/cache/lock.c src/cache/lookup.c src/cache/raw.c src/cache/remember.c src/cache/sweep.c \
    src/cache/write.c \
    src/php/call.c src/php/client.c src/php/default_pool.c src/php/extras.c src/php/lookups.c src/php/mc.c \
    src/php/memcache.c src/php/memcache_admin.c src/php/memcache_proxy.c src/php/memcache_proxy_get.c \
    src/php/memcache_proxy_remember.c src/php/memcache_servers.c src/php/memcache_values.c src/php/memcachedb.c \
    src/php/settings.c src/php/swap.c src/php/userland.c"

  PHP_NEW_EXTENSION([mcproxy], [$mcproxy_sources], [$ext_shared], [],
    [-DZEND_ENABLE_STATIC_TSRMLS_CACHE=1 -fvisibility=hidden])
  PHP_ADD_INCLUDE([$ext_srcdir])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/base])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/store])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/cache])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/php])
  PHP_ADD_EXTENSION_DEP([mcproxy], [hash])
  PHP_ADD_EXTENSION_DEP([mcproxy], [spl])
fi
