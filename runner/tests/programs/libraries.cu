// Try: RIGHT passed
#include <thrust/device_vector.h>
#include <thrust/scan.h>

int main() {
  thrust::device_vector<int> values(20'000, 1);
  thrust::inclusive_scan(values.begin(), values.end(), values.begin());
  return values.back() == 20'000 ? 0 : 1;
}
