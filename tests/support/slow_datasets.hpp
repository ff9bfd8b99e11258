// Datasets within the contest's limits that are hard to decide.
#pragma once

#include <array>
#include <string_view>

namespace ghost::test {

struct SlowDataset {
  std::string_view candidates;
  std::string_view ciphertext;
};

inline constexpr std::array slow_datasets{
    // One word too many for the room: in single letters, triangles, pentagons and paths.
    SlowDataset{"aa zz a b c d e f g h i j k l m n o p q r",
                "zz h i j k l m n o p q r s t u v w x y"},
    SlowDataset{"ab bc ca de ef fd gh hi ig jk kl lj mn no om pq qr rp", "mn op qr st uv wx yz"},
    SlowDataset{"ab bc cd de ea fg gh hi ij jf kl lm mn no ok pq qr rs st tp",
                "ij kl mn op qr st uv wx yz"},
    SlowDataset{"ab ba ac ca de ed df fd gh hg gi ig jk kj jl lj mn nm mo om", "op qr st uv wx yz"},
    // The slowest that hill-climbing has found: see `cipher_bench climb`.
    SlowDataset{"b oa bn r de d ry f q j lk zu u zc bt on pw s x jm", "u gs iq a vf y t e mj hx n"},
    SlowDataset{"yq bo r hp xn d zf f i c k l yf rj b st x sa du zm",
                "ob f wl n a vk ec u j gi t f"},
    SlowDataset{"b oa bn r d dt re f q j lk pu u cz on oy wp s x jm", "mj vf u gs t hx a iq n e y"},
    SlowDataset{"a bg b dv e i gm k si pw nq hv he ru tv u o w x jc", "is p d of xz t r al h b ky"},
    SlowDataset{"ba by dn d qa dt gr f i j k bn m bt qy ez s x xw lm",
                "vk m a uf os pi t cj y n w a"},
    SlowDataset{"b ga bn bm d dt zy f i j k lw gc s st xa dn xu rq l",
                "u vi a pk m ef t wl n oj c"},
    // Slow for a search that does not try the candidates that tie words together first.
    SlowDataset{"a du dw e fj g he hw i k n pq rw tk tv u v vc w zl", "nx iy gs am t b d r o h d"},
    SlowDataset{"b ba bn d da dt er f i j k ku l lu lw oy pq s x xm", "vj hf t cs zi w n u a m"},
    SlowDataset{"b ba bn dm dn dt ec f i j k l lw pr s st x xa xu yz",
                "oj qf t gi wl n u a vk m m"},
    SlowDataset{"a bu c du e he i jf k lz pw qn rv se tc tw u v w x", "io kg am t d r h b p xy xy"},
    SlowDataset{"b bn bt ce da du f i j kp l pe qy s sm wl x xn xu z", "gj rf vz oi wl u m a t n"},
    SlowDataset{"ak dc dz fe fm ga h i kl nc no og q qp qr s v w wr za",
                "p m ji us th e bv e yx r"},
    SlowDataset{"ab ae af bc bd bi cn ed ej es fi gl hd jh kc mk qr rf rg rh",
                "op uv ts ql wx mn zy"},
    SlowDataset{"ai aj al bh cb cg dl ef ei fd gh hk hr je jg ki lr qa qg qk",
                "nm po cr st xw zy vu"},
    SlowDataset{"ac bc bd dg di eg fe fh fr ha hg ic ik je jk kg la lb lq qr",
                "op jr ts uv xw nm yz"},
    SlowDataset{"af ba bi bj cn df ea ed gl hc hd ih je jh kc kf mk qr re rg",
                "op vu yz st mn ql xw"},
};

}  // namespace ghost::test
