/**
 * A stand-in *arr, qBittorrent and cleaner over real HTTP on loopback, and launchers for the real qBittorrent, Transmission
 * and Deluge.
 *
 * <pre>{@code
 * try (var qbit = SandboxQbit.start();                       // or start(QbitVersion.V5_2), or RealQbit.start()
 *         var sonarr = SandboxArr.start(App.SONARR, qbit)) { // configure with url(), apiKey(), Qbit.USERNAME, Qbit.PASSWORD
 *     var download = sonarr.grab("Show.S01E01");             // a stalled torrent, its grab in history, its queue row
 *     sonarr.grab(Release.of("Pack.S02").items(10).privately().complete()).failImport("Not an upgrade");
 *     download.offer("Show.S01E01.PROPER");                  // what the next search finds
 *     sonarr.on("POST", "history/failed").once().loseReply();
 *     // ... run the product, and then:
 *     assertThat(qbit.tags(download.hash())).contains("cleanup-ready");
 *     new Cleaner(qbit).run();                               // the queue stays stale until sonarr.refresh()
 *     assertThat(sonarr.blocklist()).hasSize(1);             // also history(), searches(), queue(), writes()
 * }
 * }</pre>
 *
 * <p>{@link io.github.handovarr.sandbox.Release} describes a download, {@link io.github.handovarr.sandbox.Download}
 * and {@link io.github.handovarr.sandbox.SandboxTorrent} change it afterwards, and {@link
 * io.github.handovarr.sandbox.Server} has the request log and the faults. Nothing happens in the background: the
 * world moves only when a request or the test moves it.
 */
@NullMarked
package io.github.handovarr.sandbox;

import org.jspecify.annotations.NullMarked;
