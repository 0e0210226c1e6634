// The same for tensor cores, bulk copies and clusters.
#include <mma.h>

namespace wmma = nvcuda::wmma;

__global__ void work(__half* in, float* out, unsigned n) {
  __shared__ __align__(128) __half tile[1024];
  const auto at = static_cast<unsigned>(__cvta_generic_to_shared(tile));
  wmma::fragment<wmma::matrix_a, 32, 8, 16, __half, wmma::col_major> left;
  wmma::fragment<wmma::matrix_b, 32, 8, 16, __half, wmma::row_major> right;
  wmma::fragment<wmma::accumulator, 32, 8, 16, float> sums{};
  wmma::load_matrix_sync(left, tile, n);  // load
  wmma::load_matrix_sync(right, in, 8);   // sync_warp
  wmma::mma_sync(sums, left, right, sums);
  wmma::store_matrix_sync(out, sums, n, wmma::mem_row_major);                              // store
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.b16 {%0}, [%1];" : "=r"(n) : "l"(tile));     // load
  asm volatile("stmatrix.sync.aligned.m8n8.x1.shared.b16 [%0], {%1};" ::"r"(at), "r"(n));  // store

  asm volatile("mbarrier.init.shared.b64 [%0], 1;" ::"r"(at));                // init_barrier
  asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(at));  // count_arrivals
  asm volatile("fence.proxy.async.shared::cta;");                             // proxy_fence
  asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;" ::"l"(out), "r"(at),
               "r"(n));  // store
  asm volatile("cp.async.bulk.commit_group;");
  asm volatile("cp.async.bulk.wait_group.read 0;");  // wait_for_bulk_reads

  unsigned far = 0;
  asm volatile("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(far) : "r"(at), "r"(n));
  asm volatile("st.shared::cluster.u32 [%0+16], %1;" ::"r"(far), "r"(n));   // store
  asm volatile("mbarrier.arrive.shared::cluster.b64 _, [%0];" ::"r"(far));  // count_arrivals
  asm volatile("barrier.cluster.arrive;");
  asm volatile("barrier.cluster.wait;");  // cluster_wait
}
