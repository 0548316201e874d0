PHP_ARG_ENABLE([mcproxy],
  [whether to enable mcproxy],
  [AS_HELP_STRING([--enable-mcproxy], [Enable mcproxy])])

PHP_ARG_WITH([mcproxy-libdeflate],
  [whether mcproxy is to use libdeflate],
  [AS_HELP_STRING([--without-mcproxy-libdeflate], [mcproxy: compress with zlib even if libdeflate is found])],
  [auto],
  [no])

if test "$PHP_MCPROXY" != "no"; then
  dnl With LIBMEMCACHED_LIBS given, the library that pkg-config knows is not the one in use.
  AS_IF([test -z "$LIBMEMCACHED_LIBS"], [
    PKG_CHECK_EXISTS([libmemcached >= 1.1.0 libmemcached < 1.1.4], [
      AC_MSG_ERROR([libmemcached 1.1.0 to 1.1.3 can return another key's value after a timeout: use 1.0.18, or 1.1.4 or later])
    ])
  ])
  PKG_CHECK_MODULES([LIBMEMCACHED], [libmemcached >= 1.0.18])
  PKG_CHECK_MODULES([LIBZSTD], [libzstd >= 1.3.0])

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

  AS_IF([test -f "$phpincludedir/ext/session/php_session.h" || test "${PHP_SESSION-no}" != no], [
    AC_DEFINE([HAVE_MCPROXY_SESSION], [1], [Define to 1 if PHP has the headers of ext/session.])
  ])

  PHP_EVAL_INCLINE([$mcproxy_cflags $LIBZSTD_CFLAGS])
  PHP_EVAL_LIBLINE([$mcproxy_libs $LIBZSTD_LIBS -lm], [MCPROXY_SHARED_LIBADD])
  PHP_SUBST([MCPROXY_SHARED_LIBADD])

  mcproxy_sources="mcproxy.c envelope.c \
    src/base/depth.c \
    src/base/platform.c \
    src/base/serializer.c \
    src/base/serializer_scope.c \
    src/base/stats.c \
    src/base/status.c \
    src/base/text.c \
    src/cache/build.c \
    src/cache/change.c \
    src/cache/claim.c \
    src/cache/conditional.c \
    src/cache/counter.c \
    src/cache/inputs.c \
    src/cache/lookup.c \
    src/cache/packing.c \
    src/cache/read.c \
    src/cache/release.c \
    src/cache/rules.c \
    src/cache/write.c \
    src/host/block.c \
    src/host/file.c \
    src/host/host.c \
    src/host/missed.c \
    src/host/process.c \
    src/host/ring.c \
    src/host/rows.c \
    src/memcachedb/deadline.c \
    src/memcachedb/index.c \
    src/memcachedb/indexed.c \
    src/memcachedb/lock.c \
    src/memcachedb/sweep.c \
    src/memcachedb/unwritable.c \
    src/namespace/marker.c \
    src/namespace/space.c \
    src/namespace/tags.c \
    src/namespace/validator.c \
    src/namespace/values.c \
    src/php/cache/build_object.c \
    src/php/cache/builder.c \
    src/php/cache/cache.c \
    src/php/cache/deferred.c \
    src/php/cache/keys.c \
    src/php/cache/options.c \
    src/php/cache/remember.c \
    src/php/call.c \
    src/php/client.c \
    src/php/default_pool.c \
    src/php/flags_and_cas.c \
    src/php/many_keys.c \
    src/php/mc/mc.c \
    src/php/memcache/admin.c \
    src/php/memcache/functions.c \
    src/php/memcache/memcache.c \
    src/php/memcache/servers.c \
    src/php/memcache/values.c \
    src/php/memcache_proxy/get.c \
    src/php/memcache_proxy/memcache_proxy.c \
    src/php/memcache_proxy/remember.c \
    src/php/memcachedb/memcachedb.c \
    src/php/quantities.c \
    src/php/remember_options.c \
    src/php/request.c \
    src/php/session.c \
    src/php/settings.c \
    src/pool/failover.c \
    src/pool/key.c \
    src/pool/pecl_settings.c \
    src/pool/placement.c \
    src/pool/pool.c \
    src/pool/prefix.c \
    src/prefetch/predictor.c \
    src/prefetch/prefetch.c \
    src/server/address.c \
    src/server/admin.c \
    src/server/diagnosis.c \
    src/server/health.c \
    src/server/login.c \
    src/server/news.c \
    src/server/resolver.c \
    src/server/server.c \
    src/server/statistics.c \
    src/server/wire.c \
    src/store/catch_up.c \
    src/store/copies.c \
    src/store/outage.c \
    src/store/pipeline.c \
    src/store/single.c \
    src/store/store.c \
    src/store/task.c \
    src/store/wave.c \
    src/userland/clash.c \
    src/userland/edits.c \
    src/userland/legacy.c \
    src/userland/originals.c \
    src/userland/replace.c \
    src/userland/tree.c \
    src/userland/words.c \
    src/userland/yield.c \
    src/value/compact.c \
    src/value/compress.c \
    src/value/value.c \
    src/value/zstd.c"

  PHP_NEW_EXTENSION([mcproxy], [$mcproxy_sources], [$ext_shared], [],
    [-DZEND_ENABLE_STATIC_TSRMLS_CACHE=1 -fvisibility=hidden])
  PHP_ADD_INCLUDE([$ext_srcdir])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/base])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/cache])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/host])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/memcachedb])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/namespace])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/php])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/php/cache])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/php/mc])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/php/memcache])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/php/memcache_proxy])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/php/memcachedb])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/pool])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/prefetch])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/server])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/store])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/userland])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/value])
  PHP_ADD_EXTENSION_DEP([mcproxy], [hash])
  PHP_ADD_EXTENSION_DEP([mcproxy], [spl])
fi
