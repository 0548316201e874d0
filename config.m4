PHP_ARG_ENABLE([mcproxy],
  [whether to enable mcproxy],
  [AS_HELP_STRING([--enable-mcproxy], [Enable mcproxy])])

PHP_ARG_WITH([mcproxy-openssl],
  [whether mcproxy is to have TLS],
  [AS_HELP_STRING([--without-mcproxy-openssl], [mcproxy: leave TLS out even if OpenSSL is found])],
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
  dnl libhashkit comes with libmemcached, whose pkg-config file leaves it out.
  LIBMEMCACHED_LIBS="$LIBMEMCACHED_LIBS -lhashkit"
  PKG_CHECK_MODULES([LIBZSTD], [libzstd >= 1.3.0])
  PKG_CHECK_MODULES([LIBDEFLATE], [libdeflate])
  mcproxy_cflags="$LIBMEMCACHED_CFLAGS $LIBDEFLATE_CFLAGS"
  mcproxy_libs="$LIBMEMCACHED_LIBS $LIBDEFLATE_LIBS"

  if test "$PHP_MCPROXY_OPENSSL" != "no"; then
    PKG_CHECK_MODULES([MCPROXY_OPENSSL], [openssl >= 1.1.1], [
      AC_DEFINE([HAVE_MCPROXY_OPENSSL], [1], [Define to 1 if mcproxy has TLS through OpenSSL.])
      mcproxy_cflags="$mcproxy_cflags $MCPROXY_OPENSSL_CFLAGS"
      mcproxy_libs="$mcproxy_libs $MCPROXY_OPENSSL_LIBS"
    ], [
      AS_IF([test "$PHP_MCPROXY_OPENSSL" = "yes"], [AC_MSG_ERROR([OpenSSL was asked for, and not found])])
    ])
  fi

  dnl In PHP's own source, ext/session is configured after us. Whether it is loaded is found out at startup.
  AS_IF([test -f "${phpincludedir:-$abs_srcdir}/ext/session/php_session.h"], [
    AC_DEFINE([HAVE_MCPROXY_SESSION], [1], [Define to 1 if PHP has the headers of ext/session.])
  ])

  dnl Before 2.34, glibc has it in librt.
  AC_CHECK_FUNC([shm_open], [], [mcproxy_libs="$mcproxy_libs -lrt"])

  PHP_EVAL_INCLINE([$mcproxy_cflags $LIBZSTD_CFLAGS])
  PHP_EVAL_LIBLINE([$mcproxy_libs $LIBZSTD_LIBS -lm], [MCPROXY_SHARED_LIBADD])
  PHP_SUBST([MCPROXY_SHARED_LIBADD])

  mcproxy_sources="mcproxy.c envelope.c \
    src/base/depth.c \
    src/base/frozen.c \
    src/base/platform.c \
    src/base/scan.c \
    src/base/serializer.c \
    src/base/serializer_scope.c \
    src/base/stack.c \
    src/base/stamp.c \
    src/base/status.c \
    src/base/template.c \
    src/base/text.c \
    src/cache/builder.c \
    src/cache/counts.c \
    src/cache/lock.c \
    src/cache/marker.c \
    src/cache/shadow.c \
    src/cache/space.c \
    src/cache/tag_hints.c \
    src/cache/tags.c \
    src/cache/values.c \
    src/cache/view.c \
    src/compat/memcached/buffer.c \
    src/compat/memcached/fleet.c \
    src/compat/memcachedb/deadline.c \
    src/compat/memcachedb/index.c \
    src/compat/memcachedb/indexed.c \
    src/compat/memcachedb/lock.c \
    src/compat/memcachedb/sweep.c \
    src/compat/session/places.c \
    src/compat/session/session.c \
    src/compat/session/session_lock.c \
    src/compat/userland/edits.c \
    src/compat/userland/originals.c \
    src/compat/userland/replace.c \
    src/compat/userland/tree.c \
    src/compat/userland/yield.c \
    src/core/build.c \
    src/core/build_time.c \
    src/core/change.c \
    src/core/claim.c \
    src/core/costs.c \
    src/core/counter.c \
    src/core/guard.c \
    src/core/guard_rules.c \
    src/core/inputs.c \
    src/core/lookup.c \
    src/core/misses.c \
    src/core/notice.c \
    src/core/plain.c \
    src/core/read.c \
    src/core/release.c \
    src/core/response.c \
    src/core/rules.c \
    src/core/sites.c \
    src/core/task.c \
    src/core/write.c \
    src/format/classes.c \
    src/format/compact.c \
    src/format/compress.c \
    src/format/decode.c \
    src/format/decoded.c \
    src/format/fastlz.c \
    src/format/format.c \
    src/format/key.c \
    src/format/memcached.c \
    src/format/raw.c \
    src/format/session.c \
    src/format/userland.c \
    src/host/block.c \
    src/host/crowd.c \
    src/host/family.c \
    src/host/host.c \
    src/host/missed.c \
    src/host/named.c \
    src/host/process.c \
    src/host/ring.c \
    src/net/address.c \
    src/net/admin.c \
    src/net/channel.c \
    src/net/direct.c \
    src/net/discovery.c \
    src/net/distribution.c \
    src/net/exam.c \
    src/net/health.c \
    src/net/ketama.c \
    src/net/libmemcached.c \
    src/net/login.c \
    src/net/news.c \
    src/net/nodes.c \
    src/net/placement.c \
    src/net/pool.c \
    src/net/prefix.c \
    src/net/probe.c \
    src/net/protocol_binary.c \
    src/net/protocol_text.c \
    src/net/server.c \
    src/net/servers.c \
    src/net/statistics.c \
    src/net/tls.c \
    src/net/wire.c \
    src/php/call.c \
    src/php/client.c \
    src/php/default_pool.c \
    src/php/options.c \
    src/php/provides.c \
    src/php/reading.c \
    src/php/request.c \
    src/php/secrets.c \
    src/php/settings.c \
    src/php/cache/build_object.c \
    src/php/cache/cache.c \
    src/php/cache/deferred.c \
    src/php/cache/keys.c \
    src/php/cache/lock_object.c \
    src/php/diagnose/check.c \
    src/php/diagnose/diagnose.c \
    src/php/diagnose/ini.c \
    src/php/diagnose/remote.c \
    src/php/mc/mc.c \
    src/php/memcache/admin.c \
    src/php/memcache/functions.c \
    src/php/memcache/memcache.c \
    src/php/memcache/servers.c \
    src/php/memcache/values.c \
    src/php/memcache_proxy/memcache_proxy.c \
    src/php/memcached/admin.c \
    src/php/memcached/call.c \
    src/php/memcached/memcached.c \
    src/php/memcached/options.c \
    src/php/memcached/reads.c \
    src/php/memcached/servers.c \
    src/php/memcached/settings.c \
    src/php/memcached/writes.c \
    src/php/memcachedb/memcachedb.c \
    src/php/session/handler.c \
    src/php/session/path_memcache.c \
    src/php/session/path_memcached.c \
    src/php/session/pause.c \
    src/php/session/peer_memcache.c \
    src/php/session/peer_memcached.c \
    src/store/catch_up.c \
    src/store/copies.c \
    src/store/failover.c \
    src/store/fence.c \
    src/store/network.c \
    src/store/outage.c \
    src/store/predictor.c \
    src/store/prefetch.c \
    src/store/recent.c \
    src/store/store.c"

  PHP_NEW_EXTENSION([mcproxy], [$mcproxy_sources], [$ext_shared], [],
    [-DZEND_ENABLE_STATIC_TSRMLS_CACHE=1 -fvisibility=hidden])
  PHP_ADD_INCLUDE([$ext_srcdir])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/base])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/cache])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/compat/memcached])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/compat/memcachedb])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/compat/session])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/compat/userland])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/core])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/format])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/host])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/net])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/php])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/php/cache])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/php/diagnose])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/php/mc])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/php/memcache])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/php/memcache_proxy])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/php/memcached])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/php/memcachedb])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/php/session])
  PHP_ADD_BUILD_DIR([$ext_builddir/src/store])
  PHP_ADD_EXTENSION_DEP([mcproxy], [hash])
  PHP_ADD_EXTENSION_DEP([mcproxy], [json])
  PHP_ADD_EXTENSION_DEP([mcproxy], [spl])
fi
