// Built from plugin_meta/frontend. LICENSES.txt covers the libraries in here.
var se,Ci,Gu,bn,Dl,ka,Ti,ya,Ai,Fl,Ol,Uu,Ir=Symbol.for("pv"),Ma={},Ca=[],Wu=/^m(i|n|o|s|text|space)$/,Ei=Array.isArray,Pi=Ca.slice,Rn=Object.assign;function Pn(e){e&&e.parentNode&&e.remove()}function wa(e,t,n,r,a){var l={type:e,props:t,key:n,ref:r,__k:null,__:null,__b:0,__e:null,__c:null,constructor:Ir,__v:a||++Ci,__i:-1,__u:0};return!a&&se.vnode&&se.vnode(l),l}function de(e){return e.children}function va(e,t){this.props=e,this.context=t,this.__g=0}function Nn(e,t){if(t!=null){for(var n;t<e.__k.length;t++)if((n=e.__k[t])&&n.__e)return n.__e;if(typeof e.type!="function"||e.props.__P)return null}return e.__&&Nn(e.__,e.__i+1)}function ki(e){(8&e.__g||(e.__g|=8,bn.push(e),ka++))&&Dl==se.debounceRendering||((Dl=se.debounceRendering)||queueMicrotask)(Ri)}function Ri(){try{for(var e,t,n,r,a,l,o,s=1;bn.length;)if(se.__k&&se.__k(),bn.length>s&&bn.sort(Ti),e=bn.
shift(),s=bn.length,e&&8&e.__g&&(a=e.__P)&&(r=(t=e.__v).__e,l=[],o=[],(n=Rn({constructor:Ir},t)).__v=t.__v+1,se.vnode&&se.vnode(n),zl(a,n,t,e.__n,a.namespaceURI,32&t.__u?[r]:null,l,r||Nn(t),32&t.__u,o),n.__v=t.__v,n.__.__k[n.__i]=n,Di(l,n,o),t.__=t.__e=null,n.__e!=r))for(;(n=n.__)&&n.__c&&!n.props.__P;)n.__e=null,n.__k.some(function(c){return c&&(n.__e=c.__e)})}finally{(ka=bn.length)&&(Dl||queueMicrotask)(Ri)}}function Ni(e,t,n,r,a,l,o,s,c,u,m){var h,g,_,S,k,M,A,v=r.__k||Ca;for(Ei(t)||(t=[t]),c=
Yu(n,t,v,c,M=t.length),h=0;h<M;h++)(_=n.__k[h])!=null&&(g=~_.__i&&v[_.__i]||Ma,_.__i=h,A=zl(e,_,g,a,l,o,s,c,u,m),S=_.__e,(g.ref!=_.ref||8&g.__u)&&(g.ref&&Hl(g.ref,null,_,g),_.ref&&m.push(_.ref,_.__c||S,_)),k=k||S,!(4&_.__u)||_.__v&&c&&c==g.__e&&typeof _.type=="function"?typeof _.type=="function"&&A!==void 0?c=A:S&&(c=S.nextSibling):c=Li(_,c,e,!g.__v),g.__&&(g.__=g.__e=null),_.__u&=-21);return n.__e=k,c}function Yu(e,t,n,r,a){var l,o,s,c,u,m,h,g,_,S=n.length,k=S,M=0,A=0,v=e.__k=Array(a);for(l=0;l<
a;l++)(o=t[l])!=null&&typeof o!="boolean"&&typeof o!="function"?(typeof o!="object"||o.constructor===String?o=v[l]=wa(null,o):Ei(o)?o=v[l]=wa(de,{children:o}):o.constructor===Ir&&o.__b?o=v[l]=wa(o.type,o.props,o.key,o.ref,o.__v):v[l]=o,c=l+M,o.__=e,o.__b=e.__b+1,s=null,~(u=o.__i=qu(o,n,c,k))&&(k--,(s=n[u])&&(s.__u|=2)),s&&s.__v?(o.__u|=16,u==c-1?M--:u==c+1?M++:u!=c&&(u>c?M--:M++,A=1)):(~u||(a>S?M--:a<S&&M++),typeof o.type!="function"&&(o.__u|=4))):v[l]=null;if(A){for(m=[],h=[],l=0;l<a;l++)if((o=
v[l])&&16&o.__u){for(M=0,g=m.length;M<g;)m[_=M+g>>1]<o.__i?M=_+1:g=_;m[M]=o.__i,h[l]=M+1}for(M=m.length;l--;)h[l]&&(h[l]==M?M--:v[l].__u|=4)}if(k)for(l=0;l<S;l++)!(s=n[l])||2&s.__u||(s.__e==r&&(r=Nn(s)),Vl(s,s));return r}function Li(e,t,n,r){var a,l,o,s,c;if(typeof e.type=="function"){if(e.props.__P)return t;if(a=e.__k)for(l=0;l<a.length;l++)(o=a[l])&&(o.__=e,t=Li(o,t,n,!1));return t}for(t&&!t.parentNode&&(t=Nn(e))&&!t.parentNode&&(t=null),s=e.__e,c=t;c&&c.nodeType==8;)c=c.nextSibling;for(s!=c&&
(!r&&n.moveBefore&&s.parentNode?n.moveBefore(s,t):n.insertBefore(s,t||null)),t=s;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s"););return t}function qu(e,t,n,r){var a,l=e.key,o=e.type,s=t[n],c=s&&!(2&s.__u);if(s===null&&l==null||c&&l==s.key&&o==s.type)return n;if(r>(c?1:0)){for(a=n-1;a>=0;a--)if((s=t[a])&&!(2&s.__u)&&l==s.key&&o==s.type)return a;for(a=n+1;a<t.length;a++)if((s=t[a])&&!(2&s.__u)&&l==s.key&&o==s.type)return a}return-1}function Mi(e,t,n){n==null&&(n=""),t[0]=="-"?e.setProperty(t,n):e[t]=n}function xa(e,t,n,r,a){var l,o;if(t=="style")if(typeof n=="string")e.style.cssText=n;else{if(typeof r=="string"&&(e.style.cssText=r=""),
r)for(t in r)n&&t in n||Mi(e.style,t);if(n)for(t in n)r&&n[t]===r[t]||Mi(e.style,t,n[t])}else if(t[0]=="o"&&t[1]=="n")typeof n!="function"&&(n=null),(e.__e||(e.__e={}))[t]=n,n&&typeof r=="function"||(o=Ol[t]||(Ol[t]=ju(t)),(e.__a||(e.__a={}))[t]=Fl,l=t!=(t=t.replace(Ai,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),n?e.addEventListener(t,o,l):e.removeEventListener(t,o,l));else{if(a=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="heigh\
t"&&t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=n??"")}catch{}if(typeof n=="function")return;n==null||n===!1&&t[4]!="-"?e.removeAttribute(t):e.setAttribute(t,t=="popover"&&n==1?"":n)}}function ju(e){return function(t){var n=this.__e;if(n){if(n=n[e],t[ya]==null)t[ya]=Fl++;else if(t[ya]<this.__a[e])return;return n(se.event?se.event(t):t)}}}function zl(e,t,n,r,a,l,o,s,c,u){var m,h,g,_,S,k,M,A,v,C,w,O,
N,I,H,Z,G,R,Y=t.type;if(t.constructor!==Ir)return null;128&n.__u&&(c=32&n.__u,m=n.__c.__z)&&(t.__u|=c,h=l=[],m.nodeType==8?s=Sa(m,l):l.push(m),s=l[0]||s),(m=se.__b)&&m(t);e:if(typeof Y=="function"){g=o.length;try{if(A=t.props,v=(m=Y.prototype)&&m.render,C=(m=Y.contextType)&&r[m.__c],w=m?C?C.props.value:m.__:r,(_=n.__c)?(t.__c=_,2&_.__g&&(_.__g|=1)):(v?t.__c=_=new Y(A,w):(t.__c=_=new va(A,w),_.constructor=Y,_.render=Ju),C&&C.sub(_),_.state||(_.state={}),_.__n=r,_.__g|=8,_.__h=[],_.__k=[]),v&&(_.__s||
(_.__s=_.state),Y.getDerivedStateFromProps&&(_.__s==_.state&&(_.__s=Rn({},_.__s)),Rn(_.__s,Y.getDerivedStateFromProps(A,_.__s)))),S=_.props,k=_.state,_.__v=t,n.__c){if(A!==S&&v&&!Y.getDerivedStateFromProps&&_.componentWillReceiveProps&&_.componentWillReceiveProps(A,w),t.__v==n.__v&&!(8&_.__g)||!(4&_.__g)&&_.shouldComponentUpdate&&_.shouldComponentUpdate(A,_.__s,w)===!1){t.__v!=n.__v&&(_.props=A,_.state=_.__s,_.__g&=-9),t.__e=n.__e,t.__k=n.__k,t.__k.some(function($){$&&($.__=t)}),Ca.push.apply(_.
__h,_.__k),_.__k=[],_.__h.length&&o.push(_),s=Nn(n);break e}_.componentWillUpdate&&_.componentWillUpdate(A,_.__s,w),v&&_.componentDidUpdate&&_.__h.push(function(){_.componentDidUpdate(S,k,M)})}else v&&!Y.getDerivedStateFromProps&&_.componentWillMount&&_.componentWillMount(),v&&_.componentDidMount&&_.__h.push(_.componentDidMount);_.context=w,_.props=A,_.__P=e,_.__g&=-5,O=se.__r,N=v?1:25;do _.__g&=-9,O&&O(t),m=_.render(_.props,_.state=_.__s,_.context);while(8&_.__g&&--N);v&&(Ca.push.apply(_.__h,_.
__k),_.__k=[]),_.state=_.__s,_.getChildContext&&(r=Rn({},r,_.getChildContext())),v&&n.__c&&_.getSnapshotBeforeUpdate&&(M=_.getSnapshotBeforeUpdate(S,k)),I=m&&m.type===de&&m.key==null?m.props.children:m,A.__P&&(m=s,a=(e=A.__P).namespaceURI,c=l=null,n.props&&n.props.__P!=e&&(n.__k.some(function($){$&&Vl($,$)}),n.__k=null),s=n.__k&&Nn(n,0)),s=Ni(e,I,t,n,r,a,l,o,s,c,u),A.__P&&(t.__e=null,s=m),t.__u&=-161,h&&h.some(Pn),_.__h.length&&o.push(_),1&_.__g&&(_.__g&=-4)}catch($){if(o.length=g,t.__v=null,c||
l)if($&&$.then){if(t.__u|=128|c,l){for(~(G=l.indexOf(s||void 0))||(G=l.length);(R=l[G-1])&&R.nodeType==8;)G--;for(;G<l.length;G++)if(R=l[G])if(l[G]=null,H){if(R==Z)break}else{if(R.nodeType!=8)break;R.data.startsWith("$s")&&(Z=Sa(H=R))}}if(!H){for(;s&&s.nodeType==8&&s.nextSibling;)s=s.nextSibling;H=s}(m=Sa(H=t.__c.__z||(t.__c.__z=H)))?(t.__e=H,s=m):t.__e=s,s=s&&s.nextSibling}else l&&l.some(Pn);else t.__e=n.__e;t.__k||(t.__k=n.__k||[]),t.__k.some(function(j){j&&(j.__=t)}),$&&$.then||$i(t),(m=n.__c)&&
m.__v!=t&&((t.__c=m).__v=t),se.__e($,t,n)}}else s=t.__e=Ku(n.__e,t,n,r,a,l,o,c,u,e);return(m=se.diffed)&&m(t),s}function Sa(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var n=1;e=e.nextSibling;){if(e.nodeType==8){if(e.data.startsWith("$s"))n++;else if(e.data.startsWith("/$s")&&!--n)return e}t&&t.push(e)}}function $i(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some($i))}function Di(e,t,n){for(var r=0;r<n.length;)Hl(n[r++],n[r++],n[r++]);se.__c&&se.__c(t,e),e.some(function(a){try{e=a.__h,a.
__h=[],e.some(function(l){l.call(a)})}catch(l){se.__e(l,a.__v)}})}function Ku(e,t,n,r,a,l,o,s,c,u){var m,h,g,_,S,k,M,A,v=n.props||Ma,C=t.props,w=t.type;if(w=="svg"?a="http://www.w3.org/2000/svg":w=="math"?a="http://www.w3.org/1998/Math/MathML":a||(a="http://www.w3.org/1999/xhtml"),l){for(m=0;m<l.length;m++)if((S=l[m])&&(w?S.localName==w:S.nodeType==3)){e=S,l[m]=null;break}}if(!e){if(A=u.ownerDocument||document,!w)return A.createTextNode(C);e=A.createElementNS(a,w,C.is?C:u),s&&(se.__m&&se.__m(t,l),
s=!1),l=null}if(w){if(u=w=="template"&&e.content||e,l=w=="textarea"&&C.defaultValue!=null?null:l&&Pi.call(u.childNodes),!s&&l)for(v={},m=0;m<e.attributes.length;m++)v[(S=e.attributes[m]).name]=S.value;for(m in v)S=v[m],m=="dangerouslySetInnerHTML"?g=S:m=="children"||m in C||m=="value"&&"defaultValue"in C||m=="checked"&&"defaultChecked"in C||xa(e,m,null,S,a);for(m in C)S=C[m],m=="children"?_=S:m=="dangerouslySetInnerHTML"?h=S:m=="value"?k=S:m=="checked"?M=S:s&&typeof S!="function"||v[m]===S||xa(e,
m,S,v[m],a);h?(s||g&&(h.__html==g.__html||h.__html==e.innerHTML)||(e.innerHTML=h.__html),t.__k=[]):(g&&(e.textContent=""),(w=="foreignObject"||a=="http://www.w3.org/1998/Math/MathML"&&Wu.test(w))&&(a="http://www.w3.org/1999/xhtml"),Ni(u,_,t,n,r,a,l,o,l?l[0]:n.__k&&Nn(n,0),s,c),l&&l.some(Pn)),s&&w!="textarea"||(m="value",w=="progress"&&k==null?e.removeAttribute(m):k==null||k===e[m]&&(w!="progress"||k)||xa(e,m,k,v[m],a),m="checked",M!=null&&M!=e[m]&&xa(e,m,M,v[m],a))}else v===C||s&&e.data==C||(e.data=
C);return e}function Hl(e,t,n,r){try{typeof e=="function"?t?t.__x=e(t)||1:r&&(r=r.__c||r.__e)&&(t=r.__x)&&(r.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(a){se.__e(a,n)}}function Vl(e,t,n){var r,a,l,o;if(se.unmount&&se.unmount(e),!(r=e.ref)||r.current&&r.current!=e.__e||Hl(r,null,t,e),r=e.__c){if(r.componentWillUnmount)try{r.componentWillUnmount()}catch(s){se.__e(s,t)}r.__P=r.__n=null}if(r=e.__k)for(o=0;o<r.length;o++)r[o]&&Vl(r[o],t,typeof e.type!="function"||n&&!e.props.__P);n||
((r=e.__c)&&(r=r.__z)&&(a=Sa(r,l=[]))&&(r==e.__e&&l.some(Pn),Pn(a),Pn(r)),Pn(e.__e)),e.__e=e.__c=e.__=null}function Ju(e,t,n){return this.constructor(e,n)}function Oi(e,t){var n,r,a,l;se.__&&se.__(e,t),t.nodeType==9&&(t=t.documentElement),r=(n=e&&32&e.__u)?null:t.__k,t.__k=wa(de,{children:[e]}),a=[],l=[],zl(t,t.__k,r||Ma,Ma,t.namespaceURI,r?null:t.firstChild?Pi.call(t.childNodes):null,a,r?r.__e:t.firstChild,n,l),Di(a,t.__k,l),t.__k.props.children=null}se={__e:function(e,t,n,r){for(var a,l,o;t=t.__;)if((a=t.__c)&&(t=a.__v)&&!(1&a.__g)){a.__g|=4;try{if((o=(l=a.constructor)&&l.getDerivedStateFromError)&&a.setState(l.getDerivedStateFromError(e)),a.componentDidCatch&&(a.componentDidCatch(e,r||{}),o=1),o&&8&a.__g)return void(a.__g|=2)}catch(s){e=s}}throw ka=0,e}},Ci=0,Gu=function(e){return e!=null&&e.constructor===Ir},va.prototype.setState=function(e,t){var n=this.__s;n&&n!=this.state||(n=this.__s=Rn({},this.state)),typeof e=="function"&&(e=e(Rn({},
n),this.props)),e&&(Rn(n,e),this.__v&&(t&&this.__k.push(t),ki(this)))},va.prototype.forceUpdate=function(e){this.__v&&(this.__g|=4,e&&this.__h.push(e),ki(this))},va.prototype.render=de,bn=[],ka=0,Ti=function(e,t){return e.__v.__b-t.__v.__b},ya=Symbol(),Ai=/(PointerCapture)$|Capture$/i,Fl=0,Ol={},Uu=0;var Fi='.uplot, .uplot *, .uplot *::before, .uplot *::after {box-sizing: border-box;}.uplot {font-family: system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, "Noto Sans", sans-serif, "Apple Color Emoji", "Segoe UI Emoji", "Segoe UI Symbol", "Noto Color Emoji";line-height: 1.5;width: min-content;}.u-title {text-align: center;font-size: 18px;font-weight: bold;}.u-wrap {position: relative;user-select: none;}.u-over, .u-under {position: absolute;}.u-under {overflow: hidden;}.uplot\
 canvas {display: block;position: relative;width: 100%;height: 100%;}.u-axis {position: absolute;}.u-legend {font-size: 14px;margin: auto;text-align: center;}.u-inline {display: block;}.u-inline * {display: inline-block;}.u-inline tr {margin-right: 16px;}.u-legend th {font-weight: 600;}.u-legend th > * {vertical-align: middle;display: inline-block;}.u-legend .u-marker {width: 1em;height: 1em;margin-right: 4px;background-clip: padding-box !important;}.u-inline.u-live th::after {content: ":";verti\
cal-align: middle;}.u-inline:not(.u-live) .u-value {display: none;}.u-series > * {padding: 4px;}.u-series th {cursor: pointer;}.u-legend .u-off > * {opacity: 0.3;}.u-select {background: rgba(0,0,0,0.07);position: absolute;pointer-events: none;}.u-cursor-x, .u-cursor-y {position: absolute;left: 0;top: 0;pointer-events: none;will-change: transform;}.u-hz .u-cursor-x, .u-vt .u-cursor-y {height: 100%;border-right: 1px dashed #607D8B;}.u-hz .u-cursor-y, .u-vt .u-cursor-x {width: 100%;border-bottom: 1\
px dashed #607D8B;}.u-cursor-pt {position: absolute;top: 0;left: 0;border-radius: 50%;border: 0 solid;pointer-events: none;will-change: transform;/*this has to be !important since we set inline "background" shorthand */background-clip: padding-box !important;}.u-axis.u-off, .u-select.u-off, .u-cursor-x.u-off, .u-cursor-y.u-off, .u-cursor-pt.u-off {display: none;}';var Wi,lt,zi,Bl=Object.is,Ur=0,Yi=[],Ta=[],je=se,Hi=je.__r,Vi=je.diffed,Bi=je.__c,Ii=je.unmount;function Wr(e){var t=Wi++;je.__h&&je.__h(lt,t,Ur||e),Ur=0;var n=lt.__H||(lt.__H={__:[],__h:[]});return n.__[t]||(n.__[t]={})}function Ne(e){return Ur=1,Xu(Ki,e)}function Xu(e,t,n){var r,a=Wr(2);return a.t=e,a.__c||(a.__=[n?n(t):Ki(void 0,t),function(l){var o=(a.__N||a.__)[0],s=a.t(o,l);Bl(o,s)||(a.__N=[s,a.__[1]],a.__c.setState({}))}],a.__c=lt,lt.__f||(lt.__f=!0,lt.shouldComponentUpdate=(r=lt.shouldComponentUpdate,
function(l,o,s){var c=this.__H;if(!c)return!0;var u=!1,m=this.props!=l;if(c.__.some(function(g){g.__N&&(u=!0,Bl(g.__[0],g.__N[0])||(m=!0))}),r){var h=r.call(this,l,o,s);return u?h||m:h}return!u||m}))),a.__}function Jt(e,t){var n=Wr(3);!je.__s&&Gl(n.__H,t)&&(n.__P=!0,n.__=e,n.u=t,lt.__H.__h.push(n))}function Aa(e,t){var n=Wr(4);!je.__s&&Gl(n.__H,t)&&(n.__P=!1,n.__=e,n.u=t,lt.__h.push(n))}function dr(e){return Ur=5,me(function(){return{current:e}},[])}function me(e,t){var n=Wr(7);return Gl(n.__H,t)&&(n.__=e(),n.__H=t),n.__}function Ea(e,t){return Ur=8,me(function(){return e},t)}function qi(e){var t=Wr(10),n=Ne();return t.__=e,lt.componentDidCatch||(lt.componentDidCatch=function(r,a){t.__&&t.__(r,a),n[1](r)}),[n[0],function(){return n[1]()}]}function ji(e){for(var t,n=[],r=function(){try{Gr(t)}catch(a){e?je.__e(a,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw a},n.push(t))}};t=Ta.shift();)r();Ta=n}function Qu(){var e;do for(ji(1);e=Yi.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(Gr),t.__h.some(Il),t.__h=[]}catch(n){t.__h=[],je.__e(n,e.__v)}}while(Ta.length)}je.__k=ji,je.__r=function(e){Hi&&Hi(e);var t=e.__c,n=t.__H;n&&(lt==t?t.__h=[]:(n.__h.some(Gr),n.__h.some(Il)),n.__h=[],n.__.some(function(r){r.__N&&(r.__=r.__N),r.u=r.__N=void 0})),
lt=t,Wi=0},je.diffed=function(e){Vi&&Vi(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&Ui(Yi.push(t)),t.__H.__.some(function(n){n.u&&(n.__H=n.u)})),lt=null},je.__c=function(e,t){t.some(function(n){try{n.__h.some(Gr),n.__h=n.__h.filter(function(r){return!r.__||Il(r)})}catch(r){n.__h=[function(){throw r}]}}),Bi&&Bi(e,t)},je.unmount=function(e){Ii&&Ii(e);var t,n,r=e.__c;r&&r.__H&&(r.__H.__.some(function(a){try{if(a.__P&&a.__c){if(n===void 0){for(n=e.__;n&&(!n.__c||!n.__c.__P);)n=n.__;n=n&&n.__c}a.__P=
n,Ui(Ta.push(a))}else Gr(a)}catch(l){t=l}}),r.__H=void 0,t&&je.__e(t,r.__v))};var Gi=typeof requestAnimationFrame=="function";function ed(e){var t=function(){clearTimeout(n),Gi&&cancelAnimationFrame(r),setTimeout(e)},n=setTimeout(t,35),r=Gi&&requestAnimationFrame(t)}function Ui(e){e!=1&&zi==je.requestAnimationFrame||((zi=je.requestAnimationFrame)||ed)(Qu)}function Gr(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function Il(e){e.__c=e.__()}function Gl(e,t){return!e||e.length!=t.length||
t.some(function(n,r){return!Bl(n,e[r])})}function Ki(e,t){return typeof t=="function"?t(e):t}var td={ops:["placement","module","name"],steps:["host","step"],tensors:["tensor","trace_point"],tf_functions:["function","mode"],hlo_instructions:["computation","name"],hlo_computations:["computation"]},nd={collective_bound:{table:"ops"},copy_bound:{table:"ops"},host_bound:{table:"kernels"},input_bound:{table:"input_pipeline"},recompilation:{table:"compilations"},retracing:{table:"tf_functions"},slow_step:{table:"steps",sort_by:"duration_us"},straggler:{table:"hosts"},time_between_steps:{table:"\
steps",sort_by:"gap_us"}};function rd({name:e,columns:t}){let n=t.filter(r=>r.is_text||r.unit==="identifier"&&r.name!=="index");return td[e]??n.map(r=>r.name)}function Ji(e){let[t="",...n]=e.subtitle.split(". "),r=({code:a,subject:l})=>e.heat_maps.length>0&&l?{tensor:l}:nd[a]??null;return{...e,measured:t,headline:n.join(". "),findings:e.findings.map(a=>({...a,evidence:r(a)})),tables:e.tables.map(a=>({...a,keys:rd(a)}))}}var ad=1;async function Zi(e){let t=await fetch(e);if(t.status===404)throw new Error("TensorBoard has not loaded this part yet. Reload.");if(!t.ok)throw new Error(`TensorBoard answered with status ${t.status}.`);return t}var Xi=(e,t)=>Zi(`blob?${new URLSearchParams({run:e,tag:t})}`);function Qi(e){if(e!==ad)throw new Error("A later tbforge wrote this run. Upgrade the tbforge package to see it.")}async function Ul(e,t){let{body:n}=await Xi(e,t),r=await new Response(n?.pipeThrough(new DecompressionStream(
"gzip"))).text(),a=JSON.parse(r);return Qi(a.version),a}function es(e){return typeof e=="string"?Number(e.replace("inf","Infinity")):e}function ts(e){for(let t of e)t.is_text||(t.values=t.values.map(es));return e}var ns=async()=>(await Zi("runs")).json();async function Pa(e){let t=await Ul(e,"tbforge/overview");for(let n of t.figures)n.value=es(n.value);for(let n of t.tables)ts(n.columns);return{..."measured"in t?t:Ji(t),run:e}}async function Ln(e,t){return ts((await Ul(e,t)).columns)}var rs=(e,t)=>Ul(
e,t);async function as(e,t){let r=await(await Xi(e,t)).arrayBuffer(),a=new DataView(r);Qi(a.getUint32(4,!0));let l=a.getUint32(8,!0);return{...JSON.parse(new TextDecoder().decode(new Uint8Array(r,12,l))),values:new Float32Array(r,12+l)}}var ut=e=>e[0]?.values.length??0,be=(e,t)=>e.find(n=>n.name===t),ge=(e,t)=>Array.from({length:Math.max(0,t-e)},(n,r)=>e+r);var pr=class{constructor(t){this.value=t}value;listeners=new Set;set(t){this.value=t;for(let n of this.listeners)n(t)}listen(t){return this.listeners.add(t),()=>this.listeners.delete(t)}};function Ra(e){let[,t]=Ne(e.value);return Aa(()=>e.listen(t),[e]),e.value}function Wl(e){let[t,n]=Ne({width:0,height:0});return Jt(()=>{let r=e.current;if(!r)return;let a=new ResizeObserver(()=>n({width:r.clientWidth,height:r.clientHeight}));return a.observe(r),()=>a.disconnect()},[e]),t}function hr(e,t){let r=dr(
null),{width:a,height:l}=Wl(r),[o,s]=Ne(0),c=Math.ceil(l/t)+12,u=Math.max(0,Math.min(Math.floor(o/t)-6,e-c)),m=Math.min(e,u+c);function h(_){let S=r.current;if(!S)return;let k=_*t-S.scrollTop;k>=0&&k+t<=S.clientHeight||(S.scrollTop=(_+.5)*t-S.clientHeight/2)}return{ref:r,onScroll:()=>s(r.current?.scrollTop??0),reveal:h,first:u,end:m,top:o,width:a,height:l}}var Na="tbforge.",mr=new pr({}),ls,is=()=>parent.location.hash.slice(1).split("&").filter(Boolean);function os(){let e=new URLSearchParams(is().filter(t=>t.startsWith(Na)).join("&"));mr.set(Object.fromEntries([...e].map(([t,n])=>[t.slice(Na.length),n])))}function ld(){let e=is().filter(r=>!r.startsWith(Na)),t=Object.entries(mr.value).filter(([,r])=>r!=="").map(([r,a])=>`${Na}${r}=${encodeURIComponent(a)}`),n=new URL(parent.location.href);n.hash=[...e,...t].join("&"),parent.history.replaceState(parent.
history.state,"",n)}function ss(){os(),parent.addEventListener("hashchange",os)}function fs(e){mr.set(e),clearTimeout(ls),ls=window.setTimeout(ld,100)}var rn=e=>fs({...mr.value,...e}),ot=(e,t={})=>fs({run:mr.value.run??"",view:e,...t});function $e(e){return[Ra(mr)[e]??"",t=>rn({[e]:t})]}var od=Symbol.for("pv"),id=0;function d(e,t,n,r,a,l){t||(t={});var o,s,c=t;if("ref"in c&&typeof e!="function")for(s in c={},t)s=="ref"?o=t[s]:c[s]=t[s];var u={type:e,props:c,key:n,ref:o,__k:null,__:null,__b:0,__e:null,__c:null,constructor:od,__v:--id,__i:-1,__u:0};return(a||l)&&(u.__source=a,u.__self=l),se.vnode&&se.vnode(u),u}function dt(e){let[t]=Ne(()=>e.load),[n,r]=Ne(),[a]=qi();if(Jt(()=>{t().then(o=>r({value:o}),o=>r({error:o}))},[t]),!n)return d("p",{class:"loading",children:"Loading\u2026"});if("value"in n&&!a)return d(de,{children:e.children(n.value)});let l="error"in n?n.error:a;return d("div",{class:"empty",role:"alert",children:[d("h2",{children:"This cannot be shown"}),d("p",{children:l instanceof Error?l.message:String(l)})]})}function At(e){let t=e.otherRuns?.slice(0,5)??[];return d("div",{class:"empty",
children:[d("h2",{children:e.title}),d("p",{children:e.children}),d("pre",{children:e.command}),t.length>0&&d("p",{children:"Or try another run:"}),t.map(n=>d("button",{type:"button",class:"link",onClick:()=>rn({run:n}),children:n},n))]})}function an(e){let t=e.options.map(n=>typeof n=="string"?{name:n,title:n}:n);return d("label",{class:"choice",children:[d("span",{children:e.label}),d("select",{"aria-label":e.label,value:e.value,onChange:n=>e.onChange(n.currentTarget.value),children:t.map(({name:n,
title:r})=>d("option",{value:n,children:r},n))})]})}function br(e){return d("input",{type:"search","aria-label":e.label,placeholder:e.label,spellcheck:!1,value:e.value,onInput:t=>e.onInput(t.currentTarget.value)})}function He(e){return d("section",{class:`card ${e.class??""}`,"aria-label":e.title,children:[d("div",{class:"card-head",children:[d("h2",{title:e.title,children:e.title}),e.action]}),e.children]})}function ln(e){return d("span",{class:"key",children:[d("i",{style:{background:`var(--${e.
colour})`}}),e.children]})}var Yl=["","k","M","G","T","P","E"],cs=new Intl.NumberFormat("en-US",{maximumFractionDigits:0});function ql(e){let t=Math.abs(e);return t>=1e9||t!==0&&t<.001?e.toExponential(2):t>=99.95||Number.isInteger(e)?cs.format(e):e.toPrecision(3)}function Yr(e,t,n,r){let a=0,l=e;for(;Math.abs(l)>=999.5&&a+1<n.length;a++)l/=t;return`${ql(l)} ${n[a]}${r}`}function sd(e){let t=Math.abs(e);return`${e.toFixed(t>0&&t<9.95||t>99&&t<100?1:0)}%`}var fd={none:ql,identifier:e=>e.toFixed(0),us:e=>Yr(e,1e3,["\xB5","m",
""],"s"),bytes:e=>Yr(e,1024,["","Ki","Mi","Gi","Ti","Pi"],"B"),percent:sd,flops:e=>Yr(e,1e3,Yl,"FLOP"),flops_per_s:e=>Yr(e,1e3,Yl,"FLOP/s"),bytes_per_s:e=>Yr(e,1e3,Yl,"B/s")},qr=e=>String(e).replace("Infinity","inf").toLowerCase();function J(e,t="none"){return e==null?"\u2013":typeof e=="boolean"?e?"yes":"no":typeof e=="string"?e:Number.isFinite(e)?(fd[t]??ql)(e):qr(e)}var jr=(e,t)=>(e>0?"+":"")+J(e,t),Et=(e,t)=>`${cs.format(e)} ${t}${e===1?"":"s"}`,us=e=>e.replace(/[^.]$/,"$&."),Pt=(e,t)=>`${t>
0?100*e/t:0}%`;function gr(e){let t=e.toLowerCase().split(/\s+/).filter(Boolean);return n=>t.every(r=>n.includes(r))}var cd=e=>e.values.some(t=>t!==null),jl=e=>e.filter(t=>!t.is_text&&t.unit!=="identifier"&&cd(t));function ud(e,t){let n=({name:a,values:l})=>a==="host"&&new Set(l).size===1,r=t.filter(a=>e.includes(a.name));return r.length>1?r.filter(a=>!n(a)):r}function dd(e,t,n){let r=new Map;for(let a of["next","base"]){let l=n[a],o=e.map(({name:u})=>be(l,u)?.values),s=be(l,t)?.values,c=new Map;for(let u of ge(0,ut(l))){let m=o.map(k=>k?.[u]??null),h=JSON.stringify(m),g=c.get(h)??0;c.set(h,g+1);let _=r.get(h+
g)??{key:m,base:null,next:null},S=s?.[u];_[a]=typeof S=="number"?S:null,r.set(h+g,_)}}return[...r.values()].filter(a=>a.base!==null||a.next!==null)}var Kl=(e,t)=>e&&t!==null?100*(t-e)/Math.abs(e):null;function ds(e,t,n,r){let a=ud(e,r),l=h=>(h.next??0)-(h.base??0),o=h=>Number.isNaN(l(h))?1/0:Math.abs(l(h)),s=dd(a,t.name,{base:n,next:r}).sort((h,g)=>o(g)-o(h)||0),c=(h,g)=>({name:`${h}_${t.name}`,label:h,unit:t.unit,is_text:!1,values:s.map(g)}),u={is_change:!0,is_cost:["us","bytes"].includes(t.unit)};
return[...a.map((h,g)=>({...h,values:s.map(_=>_.key[g]??null)})),c("base",h=>h.base),c("new",h=>h.next),{...c("change",l),...u},{...c("change %",h=>Kl(h.base,h.next)),name:"relative_change_percent",unit:"percent",...u}]}var pd=new Intl.Collator("en",{numeric:!0});function ps(e){let t=e.filter(n=>n.is_text||n.unit==="identifier");return ge(0,ut(e)).map(n=>t.map(r=>r.values[n]??"").join(`
`).toLowerCase())}function hs(e,t){let{values:n}=e,r=e.is_text?hd(n):n.map(l=>Number.isNaN(l)?1/0:Number(l)),a=t?-1:1;return ge(0,n.length).sort((l,o)=>+(n[l]===null)-+(n[o]===null)||a*((r[l]??0)-(r[o]??0))||l-o)}function hd(e){let t=[...new Set(e)].sort((r,a)=>pd.compare(String(r),String(a))),n=new Map(t.map((r,a)=>[r,a]));return e.map(r=>n.get(r)??0)}function md(e){if(typeof e=="number")return qr(e);let t=String(e??"").replace(/^[=+\-@\t\r]/,"'$&");return/[",\r\n]/.test(t)?`"${t.replaceAll('"',
'""')}"`:t}function ms(e,t,n){let r=[t.map(l=>l.name),...n.map(l=>t.map(o=>o.values[l]??null))].map(l=>`${l.map(md).join(",")}
`),a=document.createElement("a");a.href=URL.createObjectURL(new Blob(r,{type:"text/csv"})),a.download=`${e}.csv`,a.click(),setTimeout(()=>URL.revokeObjectURL(a.href),6e4)}var Jl=28,bd=480;function bs(e,t){let r=t&&!t.is_text&&t.unit!=="identifier"?t:e.find(l=>l.is_change)??be(e,"self_us")??be(e,"duration_us")??e.find(l=>l.unit==="us"&&l.name!=="start_us"),a=0;for(let l of r?.values??[])typeof l=="number"&&Number.isFinite(l)&&(a=Math.max(a,Math.abs(l)));return{column:r,most:a}}var gs=e=>e.filter(t=>t.values.some(n=>n!==null));function gd({column:e,row:t,bars:n}){let r=e.values[t];if(typeof r!="number"){let s=J(r);return d("td",{class:`${e.is_text?"text":""} ${r===
null?"muted":""}`,title:s,children:s})}let a=r>0?"up":r<0?"down":"",l=Number.isFinite(r)?e.is_cost?a:"":"up",o=e===n.column&&Number.isFinite(r);return d("td",{class:`${l} ${o?"bar":""}`,style:o?{"--share":Pt(Math.abs(r),n.most)}:void 0,title:qr(r),children:e.is_change?jr(r,e.unit):J(r,e.unit)})}function _s({columns:e,row:t,bars:n}){return d("tr",{children:e.map(r=>d(gd,{column:r,row:t,bars:n},r.name))})}function xs(e){let t=gs(e.columns).filter(r=>!r.is_detail),n=bs(t);return d("div",{class:"sma\
ll-table",children:d("table",{children:[d("thead",{children:d("tr",{children:t.map(r=>d("th",{class:r.is_text?"text":"",children:r.label},r.name))})}),d("tbody",{children:ge(0,ut(t)).map(r=>d(_s,{columns:t,row:r,bars:n},r))})]})})}function ys(e){let t=e.values.slice(0,500).map(r=>J(r,e.unit).length),n=Math.max(e.label.length+2,...t);return Math.min(n*7+24,e.is_detail?260:380)}function _d(e){let t=0,n=e.filter(r=>{if(!r.is_text)return!1;let a=t>bd&&r.name!=="name";return t+=ys(r),a});return[...e.
filter(r=>!n.includes(r)),...n]}function xd(e){let{name:t,label:n,is_text:r}=e.column,a=r?[t,`-${t}`,""]:[`-${t}`,t,""],l=e.sort===t?"ascending":e.sort===`-${t}`?"descending":"none",o=l==="none"?a[0]:a[a.indexOf(e.sort)+1];return d("th",{class:r?"text":"","aria-sort":l,children:d("button",{type:"button",title:`Sort by ${n}`,onClick:()=>e.setSort(o??""),children:n})})}function _r(e){let[t,n]=$e("sort"),[r,a]=$e("filter"),l=ut(e.columns),o=me(()=>_d(gs(e.columns)),[e.columns]),s=me(()=>o.map(ys),[
o]),c=me(()=>ps(o),[o]),u=be(o,t.replace(/^-/,"")),m=me(()=>bs(o,u),[o,u]),h=me(()=>u?hs(u,t.startsWith("-")):ge(0,l),[u,t,l]),g=me(()=>{let v=gr(r);return h.filter(C=>v(c[C]??""))},[h,c,r]),{ref:_,onScroll:S,first:k,end:M}=hr(g.length,Jl),A=v=>C=>{_.current?.scrollTo({top:0}),v(C)};return d("div",{class:"data-table",children:[d("div",{class:"toolbar",children:[e.controls,d(br,{label:"Filter rows",value:r,onInput:A(a)}),d("output",{children:[g.length<l&&`${J(g.length)} of `,Et(l,"row")]}),d("but\
ton",{type:"button",class:"plain",onClick:()=>ms(e.name,e.columns,g),children:"Download CSV"})]}),d("div",{class:"scroller",ref:_,onScroll:S,children:d("div",{style:{height:`${(g.length+1)*Jl+2}px`},children:[d("div",{style:{height:`${k*Jl}px`}}),d("table",{style:{minWidth:`${s.reduce((v,C)=>v+C,0)}px`},children:[d("colgroup",{children:o.map((v,C)=>d("col",{style:{width:`${s[C]}px`}},v.name))}),d("thead",{children:d("tr",{children:o.map(v=>d(xd,{column:v,sort:t,setSort:A(n)},v.name))})}),d("tbod\
y",{children:g.slice(k,M).map(v=>d(_s,{columns:o,row:v,bars:m},v))})]})]})})]})}var Zl=e=>be(e,"hlo_instructions")??be(e,"ops")??e[0];function ws({overview:e}){let[t]=$e("table"),n=be(e.tables,t)??Zl(e.tables);return n?d(de,{children:[d("nav",{"aria-label":"Tables",children:e.tables.map(({name:r,title:a,row_count:l})=>d("button",{type:"button","aria-current":r===n.name?"page":void 0,onClick:()=>ot("tables",{table:r}),children:[a," ",d("span",{class:"muted",children:J(l)})]},r))}),d(He,{title:n.title,class:"filling",children:[d("p",{class:"muted",children:n.description}),d(dt,
{load:()=>Ln(e.run,n.tag),children:r=>d(de,{children:[ut(r)<n.row_count&&d("p",{children:["These are the first ",J(ut(r))," rows. For all, run"," ",d("code",{children:["tbforge report LOGDIR --table ",n.name," --format csv"]}),"."]}),d(_r,{name:n.name,columns:r})]})},n.tag)]})]}):d(At,{title:"This run has no tables",command:"tbforge report LOGDIR",children:"Nothing was measured in it. The report says what was found and what was skipped."})}var yd=["step_mean_us","self_us","total_us","duration_us","usec","peak"];function wd({base:e,next:t}){let n=[...t.figures,...e.figures.filter(({name:r})=>!be(t.figures,r))];return d("table",{"aria-label":"Figures",children:[d("thead",{children:d("tr",{children:[d("th",{class:"text",children:"figure"}),d("th",{children:"base"}),d("th",{children:"new"}),d("th",{children:"change"}),d("th",{children:"change %"})]})}),d("tbody",{children:n.map(({name:r,label:a,unit:l})=>{let o=be(e.figures,r)?.value??
null,s=be(t.figures,r)?.value??null,c=Kl(o,s);return d("tr",{children:[d("td",{class:"text",children:a}),d("td",{children:J(o,l)}),d("td",{children:J(s,l)}),d("td",{children:o===null||s===null?J(null):jr(s-o,l)}),d("td",{children:c===null?J(null):jr(c,"percent")})]},r)})})]})}function vd(e){let{table:t,base:n,next:r}=e,[a,l]=$e("measure"),o=me(()=>{let m=jl(n);return jl(r).filter(({name:h})=>be(m,h))},[n,r]),s=[a,...yd].map(m=>be(o,m)).find(Boolean)??o[0],c=me(()=>s?ds(t.keys,s,n,r):[],[t,s,n,r]),
u=d(de,{children:[e.controls,d(an,{label:"Measure",value:s?.name??"",options:o.map(({name:m,label:h})=>({name:m,title:h})),onChange:l})]});return d(_r,{name:`${t.name}_changes`,columns:c,controls:u})}function Sd({base:e,next:t}){let[n]=$e("table"),r=t.tables.filter(({name:s})=>be(e.tables,s)),a=be(r,n)??Zl(r);if(!a)return d("p",{class:"muted",children:"These runs have no table in common."});let l=d(an,{label:"Table",value:a.name,options:r,onChange:s=>rn({table:s,measure:"",sort:"",filter:""})});
return d(He,{title:"Largest changes",class:"filling",children:[d("p",{class:"muted",children:["These are plain differences. ",d("code",{children:"tbforge diff BASE NEW"})," tells which are more than noise."]}),d(dt,{load:()=>Promise.all([Ln(e.run,a.tag),Ln(t.run,a.tag)]),children:([s,c])=>d(vd,{table:a,base:s,next:c,controls:l})},a.tag)]})}function kd(e,{run:t,kind:n}){let r=e.filter(a=>a!==t&&a.split("/").at(-1)?.startsWith(n));return r.findLast(a=>a<t)??r[0]}function vs({overview:e,runs:t}){let[
n,r]=$e("base"),a=t.includes(n)?n:kd(t,e);return a?d(de,{children:[d("div",{class:"toolbar",children:[d(an,{label:"Base",value:a,options:t,onChange:r}),d("button",{type:"button",class:"plain",onClick:()=>rn({run:a,base:e.run}),children:"Swap"}),d(an,{label:"New",value:e.run,options:t,onChange:l=>rn({run:l,base:a})})]}),d(dt,{load:()=>Pa(a),children:l=>d("div",{class:"sides",children:[d(He,{title:"Figures",children:[d("p",{class:"muted",children:["Base: ",l.measured]}),d("p",{class:"muted",children:[
"New: ",e.measured]}),d(wd,{base:l,next:e})]}),d(Sd,{base:l,next:e})]})},a)]}):d(At,{title:"There is no second run of this kind",command:`tbforge convert logs/before logs/after
tensorboard --logdir logs`,children:"Record the other run under the same log directory, and convert both."})}var Md=2;function Cd({finding:e,overview:t}){let n=(c,u)=>d("button",{type:"button",class:"link",onClick:u,children:[c," \u2192"]}),{tensor:r,table:a,sort_by:l}=e.evidence??{};if(r&&t.heat_maps.length>0){let c=String(e.step??"");return n("Heat map",()=>ot("tensors",{tensor:r,step:c}))}let o=be(t.tables,a??"");if(!o)return null;if(o.name==="tf_functions")return n(o.title,()=>ot("functions"));let s=l?{sort:`-${l}`}:void 0;return n(o.title,()=>ot("tables",{table:o.name,...s}))}function La({findings:e,
overview:t}){let[n,r]=Ne(!1),a=new Map,l=e.filter(({code:o})=>{let s=a.get(o)??0;return a.set(o,s+1),n||s<Md});return e.length===0?null:d("ul",{class:"findings","aria-label":"Findings",children:[l.map((o,s)=>d("li",{class:o.severity,children:[d("span",{class:"severity",children:o.severity}),d("div",{children:[d("p",{children:o.message}),o.advice&&o.advice!==l[s-1]?.advice&&d("p",{class:"advice",children:o.advice.split("`").map((c,u)=>u%2?d("code",{children:c},c):c)})]}),t&&d(Cd,{finding:o,overview:t})]},
o.message)),l.length<e.length&&d("li",{children:d("button",{type:"button",class:"link",onClick:()=>r(!0),children:["Show ",Et(e.length-l.length,"similar finding")]})})]})}var Xl=10,Ss=[{name:"not_traced",label:"not traced",colour:"layer-0"},{name:"concrete",label:"concrete",colour:"layer-2"},{name:"traced",label:"traced",colour:"layer-4"},{name:"eager",label:"eager",colour:"layer-1"}];function Td(e){let t=new Map;for(let n of ge(0,ut(e))){let r=s=>be(e,s)?.values[n]??null,a=String(r("function")),l={calls:0,retraces:0,time:0,timeByMode:new Map},o=t.get(a)??{name:a,compiler:r("compiler"),...l};o.calls+=Number(r("calls")),o.retraces+=Number(r("retraces")),o.time+=Number(
r("self_us")),o.timeByMode.set(r("mode"),Number(r("self_us"))),t.set(a,o)}return[...t.values()].sort((n,r)=>r.time-n.time)}function Ad({totals:e,longest:t}){return d("div",{class:"stack",children:Ss.filter(({name:n})=>e.timeByMode.has(n)).map(({name:n,label:r,colour:a})=>{let l=e.timeByMode.get(n)??0,o={width:Pt(l,t),background:`var(--${a})`};return d("i",{style:o,title:`${r}: ${J(l,"us")}`},n)})})}function Ed({columns:e}){let t=Td(e),n=t.length>Xl?`, for ${Xl} of ${t.length} functions`:"",r=d("\
div",{class:"legend",children:Ss.map(({name:a,label:l,colour:o})=>d(ln,{colour:o,children:l},a))});return d(He,{title:`Time by mode${n}`,action:r,children:d("table",{class:"modes",children:[d("thead",{children:d("tr",{children:[d("th",{class:"text",children:"function"}),d("th",{class:"text",children:"compiler"}),d("th",{children:"calls"}),d("th",{children:"retraces"}),d("th",{children:"self"}),d("th",{class:"text",children:"by mode"})]})}),d("tbody",{children:t.slice(0,Xl).map(a=>d("tr",{children:[
d("td",{class:"text",title:a.name,children:a.name}),d("td",{class:"text",children:J(a.compiler)}),d("td",{children:J(a.calls)}),d("td",{class:a.retraces>0?"up":"muted",children:J(a.retraces)}),d("td",{children:J(a.time,"us")}),d("td",{children:d(Ad,{totals:a,longest:t[0]?.time??0})})]},a.name))})]})})}function ks({overview:e,runs:t}){let n=be(e.tables,"tf_functions"),r=be(e.tables,"compilations"),a=r&&d("button",{type:"button",class:"link",onClick:()=>ot("tables",{table:"compilations"}),children:[
Et(r.row_count,"XLA compilation")," \u2192"]});if(!n)return d(At,{title:"This run has no tf.function calls",command:`with tf.profiler.experimental.Profile(LOGDIR):
    train()
tbforge.convert(LOGDIR)`,otherRuns:t.filter(o=>o!==e.run&&o.includes("/xplane")),children:["They come from TensorFlow's profiler; JAX records only its compilations. ",a]});let l=["retracing","recompilation"];return d(de,{children:[d(La,{findings:e.findings.filter(({code:o})=>l.includes(o))}),d(dt,{load:()=>Ln(e.run,n.tag),children:o=>d(de,{children:[d(Ed,{columns:o}),d(He,{title:"Calls",class:"filling",action:a,children:[d("p",{class:"muted",children:n.description}),d(_r,{name:n.name,columns:o})]})]})})]})}var Pd="uplot",Rd="u-hz",Nd="u-vt",Ld="u-title",$d="u-wrap",Dd="u-under",Od="u-over",Fd="u-axis",On="u-off",zd="u-select",Hd="u-cursor-x",Vd="u-cursor-y",Bd="u-cursor-pt",Id="u-legend",Gd="u-live",Ud="u-inline",Wd="u-series",Yd="u-marker",Ms="u-label",qd="u-value",Jr="width",Zr="height";var Cs="bottom",xr="left",Ql="right",go="#000",Ts=go+"0",eo="mousemove",As="mousedown",to="mouseup",Es="mouseenter",Ps="mouseleave",Rs="dblclick",jd="resize",Kd="scroll",Ns="change",za="dppxchange",_o="--",Cr=typeof window<"u",oo=Cr?document:null,wr=Cr?window:null,Jd=Cr?navigator:null,fe,$a;function io(){let e=devicePixelRatio;fe!=e&&(fe=e,$a&&fo(Ns,$a,io),$a=matchMedia(`(min-resolution: ${fe-.001}dppx) and (max-resolution: ${fe+.001}dppx)`),Fn(Ns,$a,io),wr.dispatchEvent(new CustomEvent(za)))}function xt(e,t){
if(t!=null){let n=e.classList;!n.contains(t)&&n.add(t)}}function so(e,t){let n=e.classList;n.contains(t)&&n.remove(t)}function Me(e,t,n){e.style[t]=n+"px"}function Ht(e,t,n,r){let a=oo.createElement(e);return t!=null&&xt(a,t),n?.insertBefore(a,r),a}function Rt(e,t){return Ht("div",e,t)}var Ls=new WeakMap;function Zt(e,t,n,r,a){let l="translate("+t+"px,"+n+"px)",o=Ls.get(e);l!=o&&(e.style.transform=l,Ls.set(e,l),t<0||n<0||t>r||n>a?xt(e,On):so(e,On))}var $s=new WeakMap;function Ds(e,t,n){let r=t+n,
a=$s.get(e);r!=a&&($s.set(e,r),e.style.background=t,e.style.borderColor=n)}var Os=new WeakMap;function Fs(e,t,n,r){let a=t+""+n,l=Os.get(e);a!=l&&(Os.set(e,a),e.style.height=n+"px",e.style.width=t+"px",e.style.marginLeft=r?-t/2+"px":0,e.style.marginTop=r?-n/2+"px":0)}var xo={passive:!0},Zd={...xo,capture:!0};function Fn(e,t,n,r){t.addEventListener(e,n,r?Zd:xo)}function fo(e,t,n,r){t.removeEventListener(e,n,xo)}Cr&&io();function Vt(e,t,n,r){let a;n=n||0,r=r||t.length-1;let l=r<=2147483647;for(;r-
n>1;)a=l?n+r>>1:yt((n+r)/2),t[a]<e?n=a:r=a;return e-t[n]<=t[r]-e?n:r}function df(e){return(n,r,a)=>{let l=-1,o=-1;for(let s=r;s<=a;s++)if(e(n[s])){l=s;break}for(let s=a;s>=r;s--)if(e(n[s])){o=s;break}return[l,o]}}var pf=e=>e!=null,hf=e=>e!=null&&e>0,Ba=df(pf),Xd=df(hf);function Qd(e,t,n,r=0,a=!1){let l=a?Xd:Ba,o=a?hf:pf;[t,n]=l(e,t,n);let s=e[t],c=e[t];if(t>-1)if(r==1)s=e[t],c=e[n];else if(r==-1)s=e[n],c=e[t];else for(let u=t;u<=n;u++){let m=e[u];o(m)&&(m<s?s=m:m>c&&(c=m))}return[s??_e,c??-_e]}function Ia(e,t,n,r){
let a=Vs(e),l=Vs(t);e==t&&(a==-1?(e*=n,t/=n):(e/=n,t*=n));let o=n==10?on:mf,s=a==1?yt:Nt,c=l==1?Nt:yt,u=s(o(Be(e))),m=c(o(Be(t))),h=vr(n,u),g=vr(n,m);return n==10&&(u<0&&(h=xe(h,-u)),m<0&&(g=xe(g,-m))),r||n==2?(e=h*a,t=g*l):(e=xf(e,h),t=Ga(t,g)),[e,t]}function yo(e,t,n,r){let a=Ia(e,t,n,r);return e==0&&(a[0]=0),t==0&&(a[1]=0),a}var wo=.1,zs={mode:3,pad:wo},Qr={pad:0,soft:null,mode:0},e0={min:Qr,max:Qr};function Ha(e,t,n,r){return Ua(n)?Hs(e,t,n):(Qr.pad=n,Qr.soft=r?0:null,Qr.mode=r?3:0,Hs(e,t,e0))}
function oe(e,t){return e??t}function t0(e,t,n){for(t=oe(t,0),n=oe(n,e.length-1);t<=n;){if(e[t]!=null)return!0;t++}return!1}function Hs(e,t,n){let r=n.min,a=n.max,l=oe(r.pad,0),o=oe(a.pad,0),s=oe(r.hard,-_e),c=oe(a.hard,_e),u=oe(r.soft,_e),m=oe(a.soft,-_e),h=oe(r.mode,0),g=oe(a.mode,0),_=t-e,S=on(_),k=it(Be(e),Be(t)),M=on(k),A=Be(M-S);(_<1e-24||A>10)&&(_=0,(e==0||t==0)&&(_=1e-24,h==2&&u!=_e&&(l=0),g==2&&m!=-_e&&(o=0)));let v=_||k||1e3,C=on(v),w=vr(10,yt(C)),O=v*(_==0?e==0?.1:1:l),N=xe(xf(e-O,w/10),
24),I=e>=u&&(h==1||h==3&&N<=u||h==2&&N>=u)?u:_e,H=it(s,N<I&&e>=I?I:Bt(I,N)),Z=v*(_==0?t==0?.1:1:o),G=xe(Ga(t+Z,w/10),24),R=t<=m&&(g==1||g==3&&G>=m||g==2&&G<=m)?m:-_e,Y=Bt(c,G>R&&t<=R?R:it(R,G));return H==Y&&H==0&&(Y=100),[H,Y]}var n0=new Intl.NumberFormat(Cr?Jd.language:"en-US"),vo=e=>n0.format(e),wt=Math,Fa=wt.PI,Be=wt.abs,yt=wt.floor,Ve=wt.round,Nt=wt.ceil,Bt=wt.min,it=wt.max,vr=wt.pow,Vs=wt.sign,on=wt.log10,mf=wt.log2,r0=(e,t=1)=>wt.sinh(e)*t,no=(e,t=1)=>wt.asinh(e/t),_e=1/0;function Bs(e){return(on(
(e^e>>31)-(e>>31))|0)+1}function co(e,t,n){return Bt(it(e,t),n)}function bf(e){return typeof e=="function"}function ne(e){return bf(e)?e:()=>e}var a0=()=>{},gf=e=>e,_f=(e,t)=>t,l0=e=>null,Is=e=>!0,Gs=(e,t)=>e==t,o0=/\.\d*?(?=9{6,}|0{6,})/gm,zn=e=>{if(wf(e)||_n.has(e))return e;let t=`${e}`,n=t.match(o0);if(n==null)return e;let r=n[0].length-1;if(t.indexOf("e-")!=-1){let[a,l]=t.split("e");return+`${zn(a)}e${l}`}return xe(e,r)};function $n(e,t){return zn(xe(zn(e/t))*t)}function Ga(e,t){return zn(Nt(
zn(e/t))*t)}function xf(e,t){return zn(yt(zn(e/t))*t)}function xe(e,t=0){if(wf(e))return e;let n=10**t,r=e*n*(1+Number.EPSILON);return Ve(r)/n}var _n=new Map;function yf(e){return((""+e).split(".")[1]||"").length}function ta(e,t,n,r){let a=[],l=r.map(yf);for(let o=t;o<n;o++){let s=Be(o),c=xe(vr(e,o),s);for(let u=0;u<r.length;u++){let m=e==10?+`${r[u]}e${o}`:r[u]*c,h=(o>=0?0:s)+(o>=l[u]?0:l[u]),g=e==10?m:xe(m,h);a.push(g),_n.set(g,h)}}return a}var ea={},So=[],Sr=[null,null],gn=Array.isArray,wf=Number.
isInteger,i0=e=>e===void 0;function Us(e){return typeof e=="string"}function Ua(e){let t=!1;if(e!=null){let n=e.constructor;t=n==null||n==Object}return t}function s0(e){return e!=null&&typeof e=="object"}var f0=Object.getPrototypeOf(Uint8Array),vf="__proto__";function kr(e,t=Ua){let n;if(gn(e)){let r=e.find(a=>a!=null);if(gn(r)||t(r)){n=Array(e.length);for(let a=0;a<e.length;a++)n[a]=kr(e[a],t)}else n=e.slice()}else if(e instanceof f0)n=e.slice();else if(t(e)){n={};for(let r in e)r!=vf&&(n[r]=kr(
e[r],t))}else n=e;return n}function De(e){let t=arguments;for(let n=1;n<t.length;n++){let r=t[n];for(let a in r)a!=vf&&(Ua(e[a])?De(e[a],kr(r[a])):e[a]=kr(r[a]))}return e}var c0=0,u0=1,d0=2;function p0(e,t,n){for(let r=0,a,l=-1;r<t.length;r++){let o=t[r];if(o>l){for(a=o-1;a>=0&&e[a]==null;)e[a--]=null;for(a=o+1;a<n&&e[a]==null;)e[l=a++]=null}}}function h0(e,t){if(g0(e)){let o=e[0].slice();for(let s=1;s<e.length;s++)o.push(...e[s].slice(1));return _0(o[0])||(o=b0(o)),o}let n=new Set;for(let o=0;o<
e.length;o++){let c=e[o][0],u=c.length;for(let m=0;m<u;m++)n.add(c[m])}let r=[Array.from(n).sort((o,s)=>o-s)],a=r[0].length,l=new Map;for(let o=0;o<a;o++)l.set(r[0][o],o);for(let o=0;o<e.length;o++){let s=e[o],c=s[0];for(let u=1;u<s.length;u++){let m=s[u],h=Array(a).fill(void 0),g=t?t[o][u]:u0,_=[];for(let S=0;S<m.length;S++){let k=m[S],M=l.get(c[S]);k===null?g!=c0&&(h[M]=k,g==d0&&_.push(M)):h[M]=k}p0(h,_,a),r.push(h)}}return r}var m0=typeof queueMicrotask>"u"?e=>Promise.resolve().then(e):queueMicrotask;
function b0(e){let t=e[0],n=t.length,r=Array(n);for(let l=0;l<r.length;l++)r[l]=l;r.sort((l,o)=>t[l]-t[o]);let a=[];for(let l=0;l<e.length;l++){let o=e[l],s=Array(n);for(let c=0;c<n;c++)s[c]=o[r[c]];a.push(s)}return a}function g0(e){let t=e[0][0],n=t.length;for(let r=1;r<e.length;r++){let a=e[r][0];if(a.length!=n)return!1;if(a!=t){for(let l=0;l<n;l++)if(a[l]!=t[l])return!1}}return!0}function _0(e,t=100){let n=e.length;if(n<=1)return!0;let r=0,a=n-1;for(;r<=a&&e[r]==null;)r++;for(;a>=r&&e[a]==null;)
a--;if(a<=r)return!0;let l=it(1,yt((a-r+1)/t));for(let o=e[r],s=r+l;s<=a;s+=l){let c=e[s];if(c!=null){if(c<=o)return!1;o=c}}return!0}var Sf=["January","February","March","April","May","June","July","August","September","October","November","December"],kf=["Sunday","Monday","Tuesday","Wednesday","Thursday","Friday","Saturday"];function Mf(e){return e.slice(0,3)}var x0=kf.map(Mf),y0=Sf.map(Mf),w0={MMMM:Sf,MMM:y0,WWWW:kf,WWW:x0};function Kr(e){return(e<10?"0":"")+e}function v0(e){return(e<10?"00":e<
100?"0":"")+e}var S0={YYYY:e=>e.getFullYear(),YY:e=>(e.getFullYear()+"").slice(2),MMMM:(e,t)=>t.MMMM[e.getMonth()],MMM:(e,t)=>t.MMM[e.getMonth()],MM:e=>Kr(e.getMonth()+1),M:e=>e.getMonth()+1,DD:e=>Kr(e.getDate()),D:e=>e.getDate(),WWWW:(e,t)=>t.WWWW[e.getDay()],WWW:(e,t)=>t.WWW[e.getDay()],HH:e=>Kr(e.getHours()),H:e=>e.getHours(),h:e=>{let t=e.getHours();return t==0?12:t>12?t-12:t},AA:e=>e.getHours()>=12?"PM":"AM",aa:e=>e.getHours()>=12?"pm":"am",a:e=>e.getHours()>=12?"p":"a",mm:e=>Kr(e.getMinutes()),
m:e=>e.getMinutes(),ss:e=>Kr(e.getSeconds()),s:e=>e.getSeconds(),fff:e=>v0(e.getMilliseconds())};function ko(e,t){t=t||w0;let n=[],r=/\{([a-z]+)\}|[^{]+/gi,a;for(;a=r.exec(e);)n.push(a[0][0]=="{"?S0[a[1]]:a[0]);return l=>{let o="";for(let s=0;s<n.length;s++)o+=typeof n[s]=="string"?n[s]:n[s](l,t);return o}}var k0=new Intl.DateTimeFormat().resolvedOptions().timeZone;function M0(e,t){let n;return t=="UTC"||t=="Etc/UTC"?n=new Date(+e+e.getTimezoneOffset()*6e4):t==k0?n=e:(n=new Date(e.toLocaleString(
"en-US",{timeZone:t})),n.setMilliseconds(e.getMilliseconds())),n}var Cf=e=>e%1==0,Va=[1,2,2.5,5],C0=ta(10,-32,0,Va),Tf=ta(10,0,32,Va),T0=Tf.filter(Cf),Dn=C0.concat(Tf),Mo=`
`,Af="{YYYY}",Ws=Mo+Af,Ef="{M}/{D}",Xr=Mo+Ef,Da=Xr+"/{YY}",Pf="{aa}",A0="{h}:{mm}",yr=A0+Pf,Ys=Mo+yr,qs=":{ss}",ue=null;function Rf(e){let t=e*1e3,n=t*60,r=n*60,a=r*24,l=a*30,o=a*365,c=(e==1?ta(10,0,3,Va).filter(Cf):ta(10,-3,0,Va)).concat([t,t*5,t*10,t*15,t*30,n,n*5,n*10,n*15,n*30,r,r*2,r*3,r*4,r*6,r*8,r*12,a,a*2,a*3,a*4,a*5,a*6,a*7,a*8,a*9,a*10,a*15,l,l*2,l*3,l*4,l*6,o,o*2,o*5,o*10,o*25,o*50,o*100]),u=[[o,Af,ue,ue,ue,ue,ue,ue,1],[a*28,"{MMM}",Ws,ue,ue,ue,ue,ue,1],[a,Ef,Ws,ue,ue,ue,ue,ue,1],[r,"\
{h}"+Pf,Da,ue,Xr,ue,ue,ue,1],[n,yr,Da,ue,Xr,ue,ue,ue,1],[t,qs,Da+" "+yr,ue,Xr+" "+yr,ue,Ys,ue,1],[e,qs+".{fff}",Da+" "+yr,ue,Xr+" "+yr,ue,Ys,ue,1]];function m(h){return(g,_,S,k,M,A)=>{let v=[],C=M>=o,w=M>=l&&M<o,O=h(S),N=xe(O*e,3),I=ro(O.getFullYear(),C?0:O.getMonth(),w||C?1:O.getDate()),H=xe(I*e,3);if(w||C){let Z=w?M/l:0,G=C?M/o:0,R=N==H?N:xe(ro(I.getFullYear()+G,I.getMonth()+Z,1)*e,3),Y=new Date(Ve(R/e)),$=Y.getFullYear(),j=Y.getMonth();for(let W=0;R<=k;W++){let re=ro($+G*W,j+Z*W,1),U=re-h(xe(
re*e,3));R=xe((+re+U)*e,3),R<=k&&v.push(R)}}else{let Z=M>=a?a:M,G=yt(S)-yt(N),R=H+G+Ga(N-H,Z);v.push(R);let Y=h(R),$=Y.getHours()+Y.getMinutes()/n+Y.getSeconds()/r,j=M/r,W=g.axes[_]._space,re=A/W;for(;R=xe(R+M,e==1?0:3),!(R>k);)if(j>1){let U=yt(xe($+j,6))%24,ae=h(R).getHours()-U;ae>1&&(ae=-1),R-=ae*r,$=($+j)%24;let pe=v[v.length-1];xe((R-pe)/M,3)*re>=.7&&v.push(R)}else v.push(R)}return v}}return[c,u,m]}var[E0,P0,R0]=Rf(1),[N0,L0,$0]=Rf(.001);ta(2,-53,53,[1]);function js(e,t){return e.map(n=>n.map(
(r,a)=>a==0||a==8||r==null?r:t(a==1||n[8]==0?r:n[1]+r)))}function Ks(e,t){return(n,r,a,l,o)=>{let s=t.find(S=>o>=S[0])||t[t.length-1],c,u,m,h,g,_;return r.map(S=>{let k=e(S),M=k.getFullYear(),A=k.getMonth(),v=k.getDate(),C=k.getHours(),w=k.getMinutes(),O=k.getSeconds(),N=M!=c&&s[2]||A!=u&&s[3]||v!=m&&s[4]||C!=h&&s[5]||w!=g&&s[6]||O!=_&&s[7]||s[1];return c=M,u=A,m=v,h=C,g=w,_=O,N(k)})}}function D0(e,t){let n=ko(t);return(r,a,l,o,s)=>a.map(c=>n(e(c)))}function ro(e,t,n){return new Date(e,t,n)}function Js(e,t){
return t(e)}var O0="{YYYY}-{MM}-{DD} {h}:{mm}{aa}";function Zs(e,t){return(n,r,a,l)=>l==null?_o:t(e(r))}function F0(e,t){let n=e.series[t];return n.width?n.stroke(e,t):n.points.width?n.points.stroke(e,t):null}function z0(e,t){return e.series[t].fill(e,t)}var H0={show:!0,live:!0,isolate:!1,mount:a0,markers:{show:!0,width:2,stroke:F0,fill:z0,dash:"solid"},idx:null,idxs:null,values:[]};function V0(e,t){let n=e.cursor.points,r=Rt(),a=n.size(e,t);Me(r,Jr,a),Me(r,Zr,a);let l=a/-2;Me(r,"marginLeft",l),
Me(r,"marginTop",l);let o=n.width(e,t,a);return o&&Me(r,"borderWidth",o),r}function B0(e,t){let n=e.series[t].points;return n._fill||n._stroke}function I0(e,t){let n=e.series[t].points;return n._stroke||n._fill}function G0(e,t){return e.series[t].points.size}var ao=[0,0];function U0(e,t,n){return ao[0]=t,ao[1]=n,ao}function Oa(e,t,n,r=!0){return a=>{a.button==0&&(!r||a.target==t)&&n(a)}}function lo(e,t,n,r=!0){return a=>{(!r||a.target==t)&&n(a)}}var W0={show:!0,x:!0,y:!0,lock:!1,move:U0,points:{
one:!1,show:V0,size:G0,width:0,stroke:I0,fill:B0},bind:{mousedown:Oa,mouseup:Oa,click:Oa,dblclick:Oa,mousemove:lo,mouseleave:lo,mouseenter:lo},drag:{setScale:!0,x:!0,y:!1,dist:0,uni:null,click:(e,t)=>{t.stopPropagation(),t.stopImmediatePropagation()},_x:!1,_y:!1},focus:{dist:(e,t,n,r,a)=>r-a,prox:-1,bias:0},hover:{skip:[void 0],prox:null,bias:0},left:-10,top:-10,idx:null,dataIdx:null,idxs:null,event:null},Nf={show:!0,stroke:"rgba(0,0,0,0.07)",width:2},Co=De({},Nf,{filter:_f}),Lf=De({},Co,{size:10}),
$f=De({},Nf,{show:!1}),To='12px system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, "Noto Sans", sans-serif, "Apple Color Emoji", "Segoe UI Emoji", "Segoe UI Symbol", "Noto Color Emoji"',Df="bold "+To,Of=1.5,Xs={show:!0,scale:"x",stroke:go,space:50,gap:5,alignTo:1,size:50,labelGap:0,labelSize:30,labelFont:Df,side:2,grid:Co,ticks:Lf,border:$f,font:To,lineGap:Of,rotate:0},Y0="Value",q0="Time",Qs={show:!0,scale:"x",auto:!1,sorted:1,min:_e,max:-_e,idxs:[]};function j0(e,t,n,r,a){return t.
map(l=>l==null?"":vo(l))}function K0(e,t,n,r,a,l,o){let s=[],c=_n.get(a)||0;n=o?n:xe(Ga(n,a),c);for(let u=n;u<=r;u=xe(u+a,c))s.push(Object.is(u,-0)?0:u);return s}function uo(e,t,n,r,a,l,o){let s=[],c=e.scales[e.axes[t].scale].log,u=c==10?on:mf,m=yt(u(n));a=vr(c,m),c==10&&(a=Dn[Vt(a,Dn)]);let h=n,g=a*c;c==10&&(g=Dn[Vt(g,Dn)]);do s.push(h),h=h+a,c==10&&!_n.has(h)&&(h=xe(h,_n.get(a))),h>=g&&(a=h,g=a*c,c==10&&(g=Dn[Vt(g,Dn)]));while(h<=r);return s}function J0(e,t,n,r,a,l,o){let c=e.scales[e.axes[t].
scale].asinh,u=r>c?uo(e,t,it(c,n),r,a):[c],m=r>=0&&n<=0?[0]:[];return(n<-c?uo(e,t,it(c,-r),-n,a):[c]).reverse().map(g=>-g).concat(m,u)}var Ff=/./,Z0=/[12357]/,X0=/[125]/,ef=/1/,po=(e,t,n,r)=>e.map((a,l)=>t==4&&a==0||l%r==0&&n.test(a.toExponential()[a<0?1:0])?a:null);function Q0(e,t,n,r,a){let l=e.axes[n],o=l.scale,s=e.scales[o],c=e.valToPos,u=l._space,m=c(10,o),h=c(9,o)-m>=u?Ff:c(7,o)-m>=u?Z0:c(5,o)-m>=u?X0:ef;if(h==ef){let g=Be(c(1,o)-m);if(g<u)return po(t.slice().reverse(),s.distr,h,Nt(u/g)).reverse()}
return po(t,s.distr,h,1)}function ep(e,t,n,r,a){let l=e.axes[n],o=l.scale,s=l._space,c=e.valToPos,u=Be(c(1,o)-c(2,o));return u<s?po(t.slice().reverse(),3,Ff,Nt(s/u)).reverse():t}function tp(e,t,n,r){return r==null?_o:t==null?"":vo(t)}var tf={show:!0,scale:"y",stroke:go,space:30,gap:5,alignTo:1,size:50,labelGap:0,labelSize:30,labelFont:Df,side:3,grid:Co,ticks:Lf,border:$f,font:To,lineGap:Of,rotate:0};function np(e,t){let n=3+(e||1)*2;return xe(n*t,3)}function rp(e,t){let{scale:n,idxs:r}=e.series[0],
a=e._data[0],l=e.valToPos(a[r[0]],n,!0),o=e.valToPos(a[r[1]],n,!0),s=Be(o-l),c=e.series[t],u=s/(c.points.space*fe);return r[1]-r[0]<=u}var nf={scale:null,auto:!0,sorted:0,min:_e,max:-_e},zf=(e,t,n,r,a)=>a,rf={show:!0,auto:!0,sorted:0,gaps:zf,alpha:1,facets:[De({},nf,{scale:"x"}),De({},nf,{scale:"y"})]},af={scale:"y",auto:!0,sorted:0,show:!0,spanGaps:!1,gaps:zf,alpha:1,points:{show:rp,filter:null},values:null,min:_e,max:-_e,idxs:[],path:null,clip:null};function ap(e,t,n,r,a){return n/10}var Hf={time:!0,
auto:!0,distr:1,log:10,asinh:1,min:null,max:null,dir:1,ori:0},lp=De({},Hf,{time:!1,ori:1}),lf={};function Vf(e,t){let n=lf[e];return n||(n={key:e,plots:[],sub(r){n.plots.push(r)},unsub(r){n.plots=n.plots.filter(a=>a!=r)},pub(r,a,l,o,s,c,u){for(let m=0;m<n.plots.length;m++)n.plots[m]!=a&&n.plots[m].pub(r,a,l,o,s,c,u)}},e!=null&&(lf[e]=n)),n}var Mr=1,ho=2;function Hn(e,t,n){let r=e.mode,a=e.series[t],l=r==2?e._data[t]:e._data,o=e.scales,s=e.bbox,c=l[0],u=r==2?l[1]:l[t],m=r==2?o[a.facets[0].scale]:
o[e.series[0].scale],h=r==2?o[a.facets[1].scale]:o[a.scale],g=s.left,_=s.top,S=s.width,k=s.height,M=e.valToPosH,A=e.valToPosV;return m.ori==0?n(a,c,u,m,h,M,A,g,_,S,k,Ya,Tr,ja,If,Uf):n(a,c,u,m,h,A,M,_,g,k,S,qa,Ar,Po,Gf,Wf)}function Ao(e,t){let n=0,r=0,a=oe(e.bands,So);for(let l=0;l<a.length;l++){let o=a[l];o.series[0]==t?n=o.dir:o.series[1]==t&&(o.dir==1?r|=1:r|=2)}return[n,r==1?-1:r==2?1:r==3?2:0]}function op(e,t,n,r,a){let l=e.mode,o=e.series[t],s=l==2?o.facets[1].scale:o.scale,c=e.scales[s];return a==
-1?c.min:a==1?c.max:c.distr==3?c.dir==1?c.min:c.max:0}function sn(e,t,n,r,a,l){return Hn(e,t,(o,s,c,u,m,h,g,_,S,k,M)=>{let A=o.pxRound,v=u.dir*(u.ori==0?1:-1),C=u.ori==0?Tr:Ar,w,O;v==1?(w=n,O=r):(w=r,O=n);let N=A(h(s[w],u,k,_)),I=A(g(c[w],m,M,S)),H=A(h(s[O],u,k,_)),Z=A(g(l==1?m.max:m.min,m,M,S)),G=new Path2D(a);return C(G,H,Z),C(G,N,Z),C(G,N,I),G})}function Wa(e,t,n,r,a,l){let o=null;if(e.length>0){o=new Path2D;let s=t==0?ja:Po,c=n;for(let h=0;h<e.length;h++){let g=e[h];if(g[1]>g[0]){let _=g[0]-
c;_>0&&s(o,c,r,_,r+l),c=g[1]}}let u=n+a-c,m=10;u>0&&s(o,c,r-m/2,u,r+l+m)}return o}function ip(e,t,n){let r=e[e.length-1];r&&r[0]==t?r[1]=n:e.push([t,n])}function Eo(e,t,n,r,a,l,o){let s=[],c=e.length;for(let u=a==1?n:r;u>=n&&u<=r;u+=a)if(t[u]===null){let h=u,g=u;if(a==1)for(;++u<=r&&t[u]===null;)g=u;else for(;--u>=n&&t[u]===null;)g=u;let _=l(e[h]),S=g==h?_:l(e[g]),k=h-a;_=o<=0&&k>=0&&k<c?l(e[k]):_;let A=g+a;S=o>=0&&A>=0&&A<c?l(e[A]):S,S>=_&&s.push([_,S])}return s}function of(e){return e==0?gf:e==
1?Ve:t=>$n(t,e)}function Bf(e){let t=e==0?Ya:qa,n=e==0?(a,l,o,s,c,u)=>{a.arcTo(l,o,s,c,u)}:(a,l,o,s,c,u)=>{a.arcTo(o,l,c,s,u)},r=e==0?(a,l,o,s,c)=>{a.rect(l,o,s,c)}:(a,l,o,s,c)=>{a.rect(o,l,c,s)};return(a,l,o,s,c,u=0,m=0)=>{u==0&&m==0?r(a,l,o,s,c):(u=Bt(u,s/2,c/2),m=Bt(m,s/2,c/2),t(a,l+u,o),n(a,l+s,o,l+s,o+c,u),n(a,l+s,o+c,l,o+c,m),n(a,l,o+c,l,o,m),n(a,l,o,l+s,o,u),a.closePath())}}var Ya=(e,t,n)=>{e.moveTo(t,n)},qa=(e,t,n)=>{e.moveTo(n,t)},Tr=(e,t,n)=>{e.lineTo(t,n)},Ar=(e,t,n)=>{e.lineTo(n,t)},
ja=Bf(0),Po=Bf(1),If=(e,t,n,r,a,l)=>{e.arc(t,n,r,a,l)},Gf=(e,t,n,r,a,l)=>{e.arc(n,t,r,a,l)},Uf=(e,t,n,r,a,l,o)=>{e.bezierCurveTo(t,n,r,a,l,o)},Wf=(e,t,n,r,a,l,o)=>{e.bezierCurveTo(n,t,a,r,o,l)};function Yf(e){return(t,n,r,a,l)=>Hn(t,n,(o,s,c,u,m,h,g,_,S,k,M)=>{let{pxRound:A,points:v}=o,C,w;u.ori==0?(C=Ya,w=If):(C=qa,w=Gf);let O=xe(v.width*fe,3),N=(v.size-v.width)/2*fe,I=xe(N*2,3),H=new Path2D,Z=new Path2D,{left:G,top:R,width:Y,height:$}=t.bbox;ja(Z,G-I,R-I,Y+I*2,$+I*2);let j=W=>{if(c[W]!=null){let re=A(
h(s[W],u,k,_)),U=A(g(c[W],m,M,S));C(H,re+N,U),w(H,re,U,N,0,Fa*2)}};if(l)l.forEach(j);else for(let W=r;W<=a;W++)j(W);return{stroke:O>0?H:null,fill:H,clip:Z,flags:Mr|ho}})}function qf(e){return(t,n,r,a,l,o)=>{r!=a&&(l!=r&&o!=r&&e(t,n,r),l!=a&&o!=a&&e(t,n,a),e(t,n,o))}}var sp=qf(Tr),fp=qf(Ar);function jf(e){let t=oe(e?.alignGaps,0);return(n,r,a,l)=>Hn(n,r,(o,s,c,u,m,h,g,_,S,k,M)=>{[a,l]=Ba(c,a,l);let A=o.pxRound,v=$=>A(h($,u,k,_)),C=$=>A(g($,m,M,S)),w,O;u.ori==0?(w=Tr,O=sp):(w=Ar,O=fp);let N=u.dir*
(u.ori==0?1:-1),I={stroke:new Path2D,fill:null,clip:null,band:null,gaps:null,flags:Mr},H=I.stroke,Z=!1;if(l-a>=k*4){let $=V=>n.posToVal(V,u.key,!0),j=null,W=null,re,U,st,Ce=v(s[N==1?a:l]),ae=v(s[a]),pe=v(s[l]),ee=$(N==1?ae+1:pe-1);for(let V=N==1?a:l;V>=a&&V<=l;V+=N){let Fe=s[V],Te=(N==1?Fe<ee:Fe>ee)?Ce:v(Fe),ce=c[V];Te==Ce?ce!=null?(U=ce,j==null?(w(H,Te,C(U)),re=j=W=U):U<j?j=U:U>W&&(W=U)):ce===null&&(Z=!0):(j!=null&&O(H,Ce,C(j),C(W),C(re),C(U)),ce!=null?(U=ce,w(H,Te,C(U)),j=W=re=U):(j=W=null,ce===
null&&(Z=!0)),Ce=Te,ee=$(Ce+N))}j!=null&&j!=W&&st!=Ce&&O(H,Ce,C(j),C(W),C(re),C(U))}else for(let $=N==1?a:l;$>=a&&$<=l;$+=N){let j=c[$];j===null?Z=!0:j!=null&&w(H,v(s[$]),C(j))}let[R,Y]=Ao(n,r);if(o.fill!=null||R!=0){let $=I.fill=new Path2D(H),j=o.fillTo(n,r,o.min,o.max,R),W=C(j),re=v(s[a]),U=v(s[l]);N==-1&&([U,re]=[re,U]),w($,U,W),w($,re,W)}if(!o.spanGaps){let $=[];Z&&$.push(...Eo(s,c,a,l,N,v,t)),I.gaps=$=o.gaps(n,r,a,l,$),I.clip=Wa($,u.ori,_,S,k,M)}return Y!=0&&(I.band=Y==2?[sn(n,r,a,l,H,-1),sn(
n,r,a,l,H,1)]:sn(n,r,a,l,H,Y)),I})}function cp(e){let t=oe(e.align,1),n=oe(e.ascDesc,!1),r=oe(e.alignGaps,0),a=oe(e.extend,!1);return(l,o,s,c)=>Hn(l,o,(u,m,h,g,_,S,k,M,A,v,C)=>{[s,c]=Ba(h,s,c);let w=u.pxRound,{left:O,width:N}=l.bbox,I=ae=>w(S(ae,g,v,M)),H=ae=>w(k(ae,_,C,A)),Z=g.ori==0?Tr:Ar,G={stroke:new Path2D,fill:null,clip:null,band:null,gaps:null,flags:Mr},R=G.stroke,Y=g.dir*(g.ori==0?1:-1),$=H(h[Y==1?s:c]),j=I(m[Y==1?s:c]),W=j,re=j;a&&t==-1&&(re=O,Z(R,re,$)),Z(R,j,$);for(let ae=Y==1?s:c;ae>=
s&&ae<=c;ae+=Y){let pe=h[ae];if(pe==null)continue;let ee=I(m[ae]),V=H(pe);t==1?Z(R,ee,$):Z(R,W,V),Z(R,ee,V),$=V,W=ee}let U=W;a&&t==1&&(U=O+N,Z(R,U,$));let[st,Ce]=Ao(l,o);if(u.fill!=null||st!=0){let ae=G.fill=new Path2D(R),pe=u.fillTo(l,o,u.min,u.max,st),ee=H(pe);Z(ae,U,ee),Z(ae,re,ee)}if(!u.spanGaps){let ae=[];ae.push(...Eo(m,h,s,c,Y,I,r));let pe=u.width*fe/2,ee=n||t==1?pe:-pe,V=n||t==-1?-pe:pe;ae.forEach(Fe=>{Fe[0]+=ee,Fe[1]+=V}),G.gaps=ae=u.gaps(l,o,s,c,ae),G.clip=Wa(ae,g.ori,M,A,v,C)}return Ce!=
0&&(G.band=Ce==2?[sn(l,o,s,c,R,-1),sn(l,o,s,c,R,1)]:sn(l,o,s,c,R,Ce)),G})}function sf(e,t,n,r,a,l,o=_e){if(e.length>1){let s=null;for(let c=0,u=1/0;c<e.length;c++)if(t[c]!==void 0){if(s!=null){let m=Be(e[c]-e[s]);m<u&&(u=m,o=Be(n(e[c],r,a,l)-n(e[s],r,a,l)))}s=c}}return o}function up(e){e=e||ea;let t=oe(e.size,[.6,_e,1]),n=e.align||0,r=e.gap||0,a=e.radius;a=a==null?[0,0]:typeof a=="number"?[a,0]:a;let l=ne(a),o=1-t[0],s=oe(t[1],_e),c=oe(t[2],1),u=oe(e.disp,ea),m=oe(e.each,_=>{}),{fill:h,stroke:g}=u;
return(_,S,k,M)=>Hn(_,S,(A,v,C,w,O,N,I,H,Z,G,R)=>{let Y=A.pxRound,$=n,j=r*fe,W=s*fe,re=c*fe,U,st;w.ori==0?[U,st]=l(_,S):[st,U]=l(_,S);let Ce=w.dir*(w.ori==0?1:-1),ae=w.ori==0?ja:Po,pe=w.ori==0?m:(F,we,ze,Jn,vn,Ut,Sn)=>{m(F,we,ze,vn,Jn,Sn,Ut)},ee=oe(_.bands,So).find(F=>F.series[0]==S),V=ee!=null?ee.dir:0,Fe=A.fillTo(_,S,A.min,A.max,V),et=Y(I(Fe,O,R,Z)),Te,ce,$t,ht=G,Ee=Y(A.width*fe),Gt=!1,en=null,vt=null,cn=null,qn=null;h!=null&&(Ee==0||g!=null)&&(Gt=!0,en=h.values(_,S,k,M),vt=new Map,new Set(en).
forEach(F=>{F!=null&&vt.set(F,new Path2D)}),Ee>0&&(cn=g.values(_,S,k,M),qn=new Map,new Set(cn).forEach(F=>{F!=null&&qn.set(F,new Path2D)})));let{x0:jn,size:$r}=u;if(jn!=null&&$r!=null){$=1,v=jn.values(_,S,k,M),jn.unit==2&&(v=v.map(ze=>_.posToVal(H+ze*G,w.key,!0)));let F=$r.values(_,S,k,M);$r.unit==2?ce=F[0]*G:ce=N(F[0],w,G,H)-N(0,w,G,H),ht=sf(v,C,N,w,G,H,ht),$t=ht-ce+j}else ht=sf(v,C,N,w,G,H,ht),$t=ht*o+j,ce=ht-$t;$t<1&&($t=0),Ee>=ce/2&&(Ee=0),$t<5&&(Y=gf);let fa=$t>0,yn=ht-$t-(fa?Ee:0);ce=Y(co(
yn,re,W)),Te=($==0?ce/2:$==Ce?0:ce)-$*Ce*(($==0?j/2:0)+(fa?Ee/2:0));let tt={stroke:null,fill:null,clip:null,band:null,gaps:null,flags:0},Kn=Gt?null:new Path2D,tn=null;if(ee!=null)tn=_.data[ee.series[1]];else{let{y0:F,y1:we}=u;F!=null&&we!=null&&(C=we.values(_,S,k,M),tn=F.values(_,S,k,M))}let wn=U*ce,Q=st*ce;for(let F=Ce==1?k:M;F>=k&&F<=M;F+=Ce){let we=C[F];if(we==null)continue;if(tn!=null){let ft=tn[F]??0;if(we-ft==0)continue;et=I(ft,O,R,Z)}let ze=w.distr!=2||u!=null?v[F]:F,Jn=N(ze,w,G,H),vn=I(oe(
we,Fe),O,R,Z),Ut=Y(Jn-Te),Sn=Y(it(vn,et)),mt=Y(Bt(vn,et)),St=Sn-mt;if(we!=null){let ft=we<0?Q:wn,Dt=we<0?wn:Q;Gt?(Ee>0&&cn[F]!=null&&ae(qn.get(cn[F]),Ut,mt+yt(Ee/2),ce,it(0,St-Ee),ft,Dt),en[F]!=null&&ae(vt.get(en[F]),Ut,mt+yt(Ee/2),ce,it(0,St-Ee),ft,Dt)):ae(Kn,Ut,mt+yt(Ee/2),ce,it(0,St-Ee),ft,Dt),pe(_,S,F,Ut-Ee/2,mt,ce+Ee,St)}}return Ee>0?tt.stroke=Gt?qn:Kn:Gt||(tt._fill=A.width==0?A._fill:A._stroke??A._fill,tt.width=0),tt.fill=Gt?vt:Kn,tt})}function dp(e,t){let n=oe(t?.alignGaps,0);return(r,a,l,o)=>Hn(
r,a,(s,c,u,m,h,g,_,S,k,M,A)=>{[l,o]=Ba(u,l,o);let v=s.pxRound,C=U=>v(g(U,m,M,S)),w=U=>v(_(U,h,A,k)),O,N,I;m.ori==0?(O=Ya,I=Tr,N=Uf):(O=qa,I=Ar,N=Wf);let H=m.dir*(m.ori==0?1:-1),Z=C(c[H==1?l:o]),G=Z,R=[],Y=[];for(let U=H==1?l:o;U>=l&&U<=o;U+=H)if(u[U]!=null){let Ce=c[U],ae=C(Ce);R.push(G=ae),Y.push(w(u[U]))}let $={stroke:e(R,Y,O,I,N,v),fill:null,clip:null,band:null,gaps:null,flags:Mr},j=$.stroke,[W,re]=Ao(r,a);if(s.fill!=null||W!=0){let U=$.fill=new Path2D(j),st=s.fillTo(r,a,s.min,s.max,W),Ce=w(st);
I(U,G,Ce),I(U,Z,Ce)}if(!s.spanGaps){let U=[];U.push(...Eo(c,u,l,o,H,C,n)),$.gaps=U=s.gaps(r,a,l,o,U),$.clip=Wa(U,m.ori,S,k,M,A)}return re!=0&&($.band=re==2?[sn(r,a,l,o,j,-1),sn(r,a,l,o,j,1)]:sn(r,a,l,o,j,re)),$})}function pp(e){return dp(hp,e)}function hp(e,t,n,r,a,l){let o=e.length;if(o<2)return null;let s=new Path2D;if(n(s,e[0],t[0]),o==2)r(s,e[1],t[1]);else{let c=Array(o),u=Array(o-1),m=Array(o-1),h=Array(o-1);for(let g=0;g<o-1;g++)m[g]=t[g+1]-t[g],h[g]=e[g+1]-e[g],u[g]=m[g]/h[g];c[0]=u[0];for(let g=1;g<
o-1;g++)u[g]===0||u[g-1]===0||u[g-1]>0!=u[g]>0?c[g]=0:(c[g]=3*(h[g-1]+h[g])/((2*h[g]+h[g-1])/u[g-1]+(h[g]+2*h[g-1])/u[g]),isFinite(c[g])||(c[g]=0));c[o-1]=u[o-2];for(let g=0;g<o-1;g++)a(s,e[g]+h[g]/3,t[g]+c[g]*h[g]/3,e[g+1]-h[g]/3,t[g+1]-c[g+1]*h[g]/3,e[g+1],t[g+1])}return s}var mo=new Set;function ff(){for(let e of mo)e.syncRect(!0)}Cr&&(Fn(jd,wr,ff),Fn(Kd,wr,ff,!0),Fn(za,wr,()=>{Oe.pxRatio=fe}));var mp=jf(),bp=Yf();function cf(e,t,n,r){return(r?[e[0],e[1]].concat(e.slice(2)):[e[0]].concat(e.slice(
1))).map((l,o)=>bo(l,o,t,n))}function gp(e,t){return e.map((n,r)=>r==0?{}:De({},t,n))}function bo(e,t,n,r){return De({},t==0?n:r,e)}function Kf(e,t,n){return t==null?Sr:[t,n]}var _p=Kf;function xp(e,t,n){return t==null?Sr:Ha(t,n,wo,!0)}function Jf(e,t,n,r){return t==null?Sr:Ia(t,n,e.scales[r].log,!1)}var yp=Jf;function Zf(e,t,n,r){return t==null?Sr:yo(t,n,e.scales[r].log,!1)}var wp=Zf;function vp(e,t,n,r,a){let l=it(Bs(e),Bs(t)),o=t-e,s=Vt(a/r*o,n);do{let c=n[s],u=r*c/o;if(u>=a&&l+(c<5?_n.get(c):
0)<=17)return[c,u]}while(++s<n.length);return[0,0]}function uf(e){let t,n;return e=e.replace(/(\d+)px/,(r,a)=>(t=Ve((n=+a)*fe))+"px"),[e,t,n]}function Sp(e){e.show&&[e.font,e.labelFont].forEach(t=>{let n=xe(t[2]*fe,1);t[0]=t[0].replace(/[0-9.]+px/,n+"px"),t[1]=n})}function Oe(e,t,n){let r={mode:oe(e.mode,1)},a=r.mode;function l(i,f,p,b){let x=f.valToPct(i);return b+p*(f.dir==-1?1-x:x)}function o(i,f,p,b){let x=f.valToPct(i);return b+p*(f.dir==-1?x:1-x)}function s(i,f,p,b){return f.ori==0?l(i,f,p,
b):o(i,f,p,b)}r.valToPosH=l,r.valToPosV=o;let c=!1;r.status=0;let u=r.root=Rt(Pd);if(e.id!=null&&(u.id=e.id),xt(u,e.class),e.title){let i=Rt(Ld,u);i.textContent=e.title}let m=Ht("canvas"),h=r.ctx=m.getContext("2d"),g=Rt($d,u);Fn("click",g,i=>{i.target===S&&(ve!=ir||Ae!=sr)&&Ze.click(r,i)},!0);let _=r.under=Rt(Dd,g);g.appendChild(m);let S=r.over=Rt(Od,g);e=kr(e);let k=+oe(e.pxAlign,1),M=of(k);(e.plugins||[]).forEach(i=>{i.opts&&(e=i.opts(r,e)||e)});let A=e.ms||.001,v=r.series=a==1?cf(e.series||[],
Qs,af,!1):gp(e.series||[null],rf),C=r.axes=cf(e.axes||[],Xs,tf,!0),w=r.scales={},O=r.bands=e.bands||[];O.forEach(i=>{i.fill=ne(i.fill||null),i.dir=oe(i.dir,-1)});let N=a==2?v[1].facets[0].scale:v[0].scale,I={axes:Au,series:Su},H=(e.drawOrder||["axes","series"]).map(i=>I[i]);function Z(i){let f=i.distr==3?p=>on(p>0?p:i.clamp(r,p,i.min,i.max,i.key)):i.distr==4?p=>no(p,i.asinh):i.distr==100?p=>i.fwd(p):p=>p;return p=>{let b=f(p),{_min:x,_max:y}=i,T=y-x;return(b-x)/T}}function G(i){let f=w[i];if(f==
null){let p=(e.scales||ea)[i]||ea;if(p.from!=null){G(p.from);let b=De({},w[p.from],p,{key:i});b.valToPct=Z(b),w[i]=b}else{f=w[i]=De({},i==N?Hf:lp,p),f.key=i;let b=f.time,x=f.range,y=gn(x);if((i!=N||a==2&&!b)&&(y&&(x[0]==null||x[1]==null)&&(x={min:x[0]==null?zs:{mode:1,hard:x[0],soft:x[0]},max:x[1]==null?zs:{mode:1,hard:x[1],soft:x[1]}},y=!1),!y&&Ua(x))){let T=x;x=(E,P,L)=>P==null?Sr:Ha(P,L,T)}f.range=ne(x||(b?_p:i==N?f.distr==3?yp:f.distr==4?wp:Kf:f.distr==3?Jf:f.distr==4?Zf:xp)),f.auto=ne(y?!1:
f.auto),f.clamp=ne(f.clamp||ap),f._min=f._max=null,f.valToPct=Z(f)}}}G("x"),G("y"),a==1&&v.forEach(i=>{G(i.scale)}),C.forEach(i=>{G(i.scale)});for(let i in e.scales)G(i);let R=w[N],Y=R.distr,$,j;R.ori==0?(xt(u,Rd),$=l,j=o):(xt(u,Nd),$=o,j=l);let W={};for(let i in w){let f=w[i];(f.min!=null||f.max!=null)&&(W[i]={min:f.min,max:f.max},f.min=f.max=null)}let re=e.tzDate||(i=>new Date(Ve(i/A))),U=e.fmtDate||ko,st=A==1?R0(re):$0(re),Ce=Ks(re,js(A==1?P0:L0,U)),ae=Zs(re,Js(O0,U)),pe=[],ee=r.legend=De({},
H0,e.legend),V=r.cursor=De({},W0,{drag:{y:a==2}},e.cursor),Fe=ee.show,et=V.show,Te=ee.markers;ee.idxs=pe,Te.width=ne(Te.width),Te.dash=ne(Te.dash),Te.stroke=ne(Te.stroke),Te.fill=ne(Te.fill);let ce,$t,ht,Ee=[],Gt=[],en,vt=!1,cn={};if(ee.live){let i=v[1]?v[1].values:null;vt=i!=null,en=vt?i(r,1,0):{_:0};for(let f in en)cn[f]=_o}if(Fe)if(ce=Ht("table",Id,u),ht=Ht("tbody",null,ce),ee.mount(r,ce),vt){$t=Ht("thead",null,ce,ht);let i=Ht("tr",null,$t);Ht("th",null,i);for(var qn in en)Ht("th",Ms,i).textContent=
qn}else xt(ce,Ud),ee.live&&xt(ce,Gd);let jn={show:!0},$r={show:!1};function fa(i,f){if(f==0&&(vt||!ee.live||a==2))return Sr;let p=[],b=Ht("tr",Wd,ht,ht.childNodes[f]);xt(b,i.class),i.show||xt(b,On);let x=Ht("th",null,b);if(Te.show){let E=Rt(Yd,x);if(f>0){let P=Te.width(r,f);P&&(E.style.border=P+"px "+Te.dash(r,f)+" "+Te.stroke(r,f)),E.style.background=Te.fill(r,f)}}let y=Rt(Ms,x);i.label instanceof HTMLElement?y.appendChild(i.label):y.textContent=i.label,f>0&&(Te.show||(y.style.color=i.width>0?Te.
stroke(r,f):Te.fill(r,f)),tt("click",x,E=>{if(V._lock)return;Mn(E);let P=v.indexOf(i);if((E.ctrlKey||E.metaKey)!=ee.isolate){let L=v.some((D,z)=>z>0&&z!=P&&D.show);v.forEach((D,z)=>{z>0&&Yt(z,L?z==P?jn:$r:jn,!0,Le.setSeries)})}else Yt(P,{show:!i.show},!0,Le.setSeries)},!1),Xn&&tt(Es,x,E=>{V._lock||(Mn(E),Yt(v.indexOf(i),cr,!0,Le.setSeries))},!1));for(var T in en){let E=Ht("td",qd,b);E.textContent="--",p.push(E)}return[b,p]}let yn=new Map;function tt(i,f,p,b=!0){let x=yn.get(f)||{},y=V.bind[i](r,
f,p,b);y&&(Fn(i,f,x[i]=y),yn.set(f,x))}function Kn(i,f,p){let b=yn.get(f)||{};for(let x in b)(i==null||x==i)&&(fo(x,f,b[x]),delete b[x]);i==null&&yn.delete(f)}let tn=0,wn=0,Q=0,F=0,we=0,ze=0,Jn=we,vn=ze,Ut=Q,Sn=F,mt=0,St=0,ft=0,Dt=0;r.bbox={};let dl=!1,ca=!1,Zn=!1,kn=!1,ua=!1,kt=!1;function pl(i,f,p){(p||i!=r.width||f!=r.height)&&jo(i,f),rr(!1),Zn=!0,ca=!0,ar()}function jo(i,f){r.width=tn=Q=i,r.height=wn=F=f,we=ze=0,bu(),gu();let p=r.bbox;mt=p.left=$n(we*fe,.5),St=p.top=$n(ze*fe,.5),ft=p.width=$n(
Q*fe,.5),Dt=p.height=$n(F*fe,.5)}let pu=3;function hu(){let i=!1,f=0;for(;!i;){f++;let p=Cu(f),b=Tu(f);i=f==pu||p&&b,i||(jo(r.width,r.height),ca=!0)}}function mu({width:i,height:f}){pl(i,f)}r.setSize=mu;function bu(){let i=!1,f=!1,p=!1,b=!1;C.forEach((x,y)=>{if(x.show&&x._show){let{side:T,_size:E}=x,P=T%2,L=x.label!=null?x.labelSize:0,D=E+L;D>0&&(P?(Q-=D,T==3?(we+=D,b=!0):p=!0):(F-=D,T==0?(ze+=D,i=!0):f=!0))}}),Cn[0]=i,Cn[1]=p,Cn[2]=f,Cn[3]=b,Q-=un[1]+un[3],we+=un[3],F-=un[2]+un[0],ze+=un[0]}function gu(){
let i=we+Q,f=ze+F,p=we,b=ze;function x(y,T){switch(y){case 1:return i+=T,i-T;case 2:return f+=T,f-T;case 3:return p-=T,p+T;case 0:return b-=T,b+T}}C.forEach((y,T)=>{if(y.show&&y._show){let E=y.side;y._pos=x(E,y._size),y.label!=null&&(y._lpos=x(E,y.labelSize))}})}if(V.dataIdx==null){let i=V.hover,f=i.skip=new Set(i.skip??[]);f.add(void 0);let p=i.prox=ne(i.prox),b=i.bias??=0;V.dataIdx=(x,y,T,E)=>{if(y==0)return T;let P=T,L=p(x,y,T,E)??_e,D=L>=0&&L<_e,z=R.ori==0?Q:F,K=V.left,ie=t[0],le=t[y];if(f.has(
le[T])){P=null;let te=null,q=null,B;if(b==0||b==-1)for(B=T;te==null&&B-- >0;)f.has(le[B])||(te=B);if(b==0||b==1)for(B=T;q==null&&B++<le.length;)f.has(le[B])||(q=B);if(te!=null||q!=null)if(D){let ke=te==null?-1/0:$(ie[te],R,z,0),Pe=q==null?1/0:$(ie[q],R,z,0),qe=K-ke,he=Pe-K;qe<=he?qe<=L&&(P=te):he<=L&&(P=q)}else P=q==null?te:te==null?q:T-te<=q-T?te:q}else D&&Be(K-$(ie[T],R,z,0))>L&&(P=null);return P}}let Mn=i=>{V.event=i};V.idxs=pe,V._lock=!1;let Xe=V.points;Xe.show=ne(Xe.show),Xe.size=ne(Xe.size),
Xe.stroke=ne(Xe.stroke),Xe.width=ne(Xe.width),Xe.fill=ne(Xe.fill);let Wt=r.focus=De({},e.focus||{alpha:.3},V.focus),Xn=Wt.prox>=0,Qn=Xn&&Xe.one,Mt=[],er=[],tr=[];function Ko(i,f){let p=Xe.show(r,f);if(p instanceof HTMLElement)return xt(p,Bd),xt(p,i.class),Zt(p,-10,-10,Q,F),S.insertBefore(p,Mt[f]),p}function Jo(i,f){if(a==1||f>0){let p=a==1&&w[i.scale].time,b=i.value;i.value=p?Us(b)?Zs(re,Js(b,U)):b||ae:b||tp,i.label=i.label||(p?q0:Y0)}if(Qn||f>0){i.width=i.width==null?1:i.width,i.paths=i.paths||
mp||l0,i.fillTo=ne(i.fillTo||op),i.pxAlign=+oe(i.pxAlign,k),i.pxRound=of(i.pxAlign),i.stroke=ne(i.stroke||null),i.fill=ne(i.fill||null),i._stroke=i._fill=i._paths=i._focus=null;let p=np(it(1,i.width),1),b=i.points=De({},{size:p,width:it(1,p*.2),stroke:i.stroke,space:p*2,paths:bp,_stroke:null,_fill:null},i.points);b.show=ne(b.show),b.filter=ne(b.filter),b.fill=ne(b.fill),b.stroke=ne(b.stroke),b.paths=ne(b.paths),b.pxAlign=i.pxAlign}if(Fe){let p=fa(i,f);Ee.splice(f,0,p[0]),Gt.splice(f,0,p[1]),ee.values.
push(null)}if(et){pe.splice(f,0,null);let p=null;Qn?f==0&&(p=Ko(i,f)):f>0&&(p=Ko(i,f)),Mt.splice(f,0,p),er.splice(f,0,0),tr.splice(f,0,0)}Ye("addSeries",f)}function _u(i,f){f=f??v.length,i=a==1?bo(i,f,Qs,af):bo(i,f,{},rf),v.splice(f,0,i),Jo(v[f],f)}r.addSeries=_u;function xu(i){if(v.splice(i,1),Fe){ee.values.splice(i,1),Gt.splice(i,1);let f=Ee.splice(i,1)[0];Kn(null,f.firstChild),f.remove()}et&&(pe.splice(i,1),Mt.splice(i,1)[0].remove(),er.splice(i,1),tr.splice(i,1)),Ye("delSeries",i)}r.delSeries=
xu;let Cn=[!1,!1,!1,!1];function yu(i,f){if(i._show=i.show,i.show){let p=i.side%2,b=w[i.scale];b==null&&(i.scale=p?v[1].scale:N,b=w[i.scale]);let x=b.time;i.size=ne(i.size),i.space=ne(i.space),i.rotate=ne(i.rotate),gn(i.incrs)&&i.incrs.forEach(T=>{!_n.has(T)&&_n.set(T,yf(T))}),i.incrs=ne(i.incrs||(b.distr==2?T0:x?A==1?E0:N0:Dn)),i.splits=ne(i.splits||(x&&b.distr==1?st:b.distr==3?uo:b.distr==4?J0:K0)),i.stroke=ne(i.stroke),i.grid.stroke=ne(i.grid.stroke),i.ticks.stroke=ne(i.ticks.stroke),i.border.
stroke=ne(i.border.stroke);let y=i.values;i.values=gn(y)&&!gn(y[0])?ne(y):x?gn(y)?Ks(re,js(y,U)):Us(y)?D0(re,y):y||Ce:y||j0,i.filter=ne(i.filter||(b.distr>=3&&b.log==10?Q0:b.distr==3&&b.log==2?ep:_f)),i.font=uf(i.font),i.labelFont=uf(i.labelFont),i._size=i.size(r,null,f,0),i._space=i._rotate=i._incrs=i._found=i._splits=i._values=null,i._size>0&&(Cn[f]=!0,i._el=Rt(Fd,g))}}function Dr(i,f,p,b){let[x,y,T,E]=p,P=f%2,L=0;return P==0&&(E||y)&&(L=f==0&&!x||f==2&&!T?Ve(Xs.size/3):0),P==1&&(x||T)&&(L=f==
1&&!y||f==3&&!E?Ve(tf.size/2):0),L}let Zo=r.padding=(e.padding||[Dr,Dr,Dr,Dr]).map(i=>ne(oe(i,Dr))),un=r._padding=Zo.map((i,f)=>i(r,f,Cn,0)),Je,Ie=null,Ge=null,da=a==1?v[0].idxs:null,Ot=null,Or=!1;function Xo(i,f){if(t=i??[],r.data=r._data=t,a==2){Je=0;for(let p=1;p<v.length;p++)Je+=t[p][0].length}else{t.length==0&&(r.data=r._data=t=[[]]),Ot=t[0],Je=Ot.length;let p=t;if(Y==2){p=t.slice();let b=p[0]=Array(Je);for(let x=0;x<Je;x++)b[x]=x}r._data=t=p}if(rr(!0),Ye("setData"),Y==2&&(Zn=!0),f!==!1){let p=R;
p.auto(r,Or)?hl():pn(N,p.min,p.max),kn=kn||V.left>=0,kt=!0,ar()}}r.setData=Xo;function hl(){Or=!0;let i,f;a==1&&(Je>0?(Ie=da[0]=0,Ge=da[1]=Je-1,i=t[0][Ie],f=t[0][Ge],Y==2?(i=Ie,f=Ge):i==f&&(Y==3?[i,f]=Ia(i,i,R.log,!1):Y==4?[i,f]=yo(i,i,R.log,!1):R.time?f=i+Ve(86400/A):[i,f]=Ha(i,f,wo,!0))):(Ie=da[0]=i=null,Ge=da[1]=f=null)),pn(N,i,f)}let pa,nr,ml,bl,gl,_l,xl,yl,wl,ct;function Qo(i,f,p,b,x,y){i??=Ts,p??=So,b??="butt",x??=Ts,y??="round",i!=pa&&(h.strokeStyle=pa=i),x!=nr&&(h.fillStyle=nr=x),f!=ml&&
(h.lineWidth=ml=f),y!=gl&&(h.lineJoin=gl=y),b!=_l&&(h.lineCap=_l=b),p!=bl&&h.setLineDash(bl=p)}function ei(i,f,p,b){f!=nr&&(h.fillStyle=nr=f),i!=xl&&(h.font=xl=i),p!=yl&&(h.textAlign=yl=p),b!=wl&&(h.textBaseline=wl=b)}function vl(i,f,p,b,x=0){if(b.length>0&&i.auto(r,Or)&&(f==null||f.min==null)){let y=oe(Ie,0),T=oe(Ge,b.length-1),E=p.min==null?Qd(b,y,T,x,i.distr==3):[p.min,p.max];i.min=Bt(i.min,p.min=E[0]),i.max=it(i.max,p.max=E[1])}}let ti={min:null,max:null};function wu(){for(let b in w){let x=w[b];
W[b]==null&&(x.min==null||W[N]!=null&&x.auto(r,Or))&&(W[b]=ti)}for(let b in w){let x=w[b];W[b]==null&&x.from!=null&&W[x.from]!=null&&(W[b]=ti)}W[N]!=null&&rr(!0);let i={};for(let b in W){let x=W[b];if(x!=null){let y=i[b]=kr(w[b],s0);if(x.min!=null)De(y,x);else if(b!=N||a==2)if(Je==0&&y.from==null){let T=y.range(r,null,null,b);y.min=T[0],y.max=T[1]}else y.min=_e,y.max=-_e}}if(Je>0){v.forEach((b,x)=>{if(a==1){let y=b.scale,T=W[y];if(T==null)return;let E=i[y];if(x==0){let P=E.range(r,E.min,E.max,y);
E.min=P[0],E.max=P[1],Ie=Vt(E.min,t[0]),Ge=Vt(E.max,t[0]),Ge-Ie>1&&(t[0][Ie]<E.min&&Ie++,t[0][Ge]>E.max&&Ge--),b.min=Ot[Ie],b.max=Ot[Ge]}else b.show&&b.auto&&vl(E,T,b,t[x],b.sorted);b.idxs[0]=Ie,b.idxs[1]=Ge}else if(x>0&&b.show&&b.auto){let[y,T]=b.facets,E=y.scale,P=T.scale,[L,D]=t[x],z=i[E],K=i[P];z!=null&&vl(z,W[E],y,L,y.sorted),K!=null&&vl(K,W[P],T,D,T.sorted),b.min=T.min,b.max=T.max}});for(let b in i){let x=i[b],y=W[b];if(x.from==null&&(y==null||y.min==null)){let T=x.range(r,x.min==_e?null:x.
min,x.max==-_e?null:x.max,b);x.min=T[0],x.max=T[1]}}}for(let b in i){let x=i[b];if(x.from!=null){let y=i[x.from];if(y.min==null)x.min=x.max=null;else{let T=x.range(r,y.min,y.max,b);x.min=T[0],x.max=T[1]}}}let f={},p=!1;for(let b in i){let x=i[b],y=w[b];if(y.min!=x.min||y.max!=x.max){y.min=x.min,y.max=x.max;let T=y.distr;y._min=T==3?on(y.min):T==4?no(y.min,y.asinh):T==100?y.fwd(y.min):y.min,y._max=T==3?on(y.max):T==4?no(y.max,y.asinh):T==100?y.fwd(y.max):y.max,f[b]=p=!0}}if(p){v.forEach((b,x)=>{a==
2?x>0&&f.y&&(b._paths=null):f[b.scale]&&(b._paths=null)});for(let b in f)Zn=!0,Ye("setScale",b);et&&V.left>=0&&(kn=kt=!0)}for(let b in W)W[b]=null}function vu(i){let f=co(Ie-1,0,Je-1),p=co(Ge+1,0,Je-1);for(;i[f]==null&&f>0;)f--;for(;i[p]==null&&p<Je-1;)p++;return[f,p]}function Su(){if(Je>0){let i=v.some(f=>f._focus)&&ct!=Wt.alpha;i&&(h.globalAlpha=ct=Wt.alpha),v.forEach((f,p)=>{if(p>0&&f.show&&(ni(p,!1),ni(p,!0),f._paths==null)){let b=ct;ct!=f.alpha&&(h.globalAlpha=ct=f.alpha);let x=a==2?[0,t[p][0].
length-1]:vu(t[p]);f._paths=f.paths(r,p,x[0],x[1]),ct!=b&&(h.globalAlpha=ct=b)}}),v.forEach((f,p)=>{if(p>0&&f.show){let b=ct;ct!=f.alpha&&(h.globalAlpha=ct=f.alpha),f._paths!=null&&ri(p,!1);{let x=f._paths!=null?f._paths.gaps:null,y=f.points.show(r,p,Ie,Ge,x),T=f.points.filter(r,p,y,x);(y||T)&&(f.points._paths=f.points.paths(r,p,Ie,Ge,T),ri(p,!0))}ct!=b&&(h.globalAlpha=ct=b),Ye("drawSeries",p)}}),i&&(h.globalAlpha=ct=1)}}function ni(i,f){let p=f?v[i].points:v[i];p._stroke=p.stroke(r,i),p._fill=p.
fill(r,i)}function ri(i,f){let p=f?v[i].points:v[i],{stroke:b,fill:x,clip:y,flags:T,_stroke:E=p._stroke,_fill:P=p._fill,_width:L=p.width}=p._paths;L=xe(L*fe,3);let D=null,z=L%2/2;f&&P==null&&(P=L>0?"#fff":E);let K=p.pxAlign==1&&z>0;if(K&&h.translate(z,z),!f){let ie=mt-L/2,le=St-L/2,te=ft+L,q=Dt+L;D=new Path2D,D.rect(ie,le,te,q)}f?Sl(E,L,p.dash,p.cap,P,b,x,T,y):ku(i,E,L,p.dash,p.cap,P,b,x,T,D,y),K&&h.translate(-z,-z)}function ku(i,f,p,b,x,y,T,E,P,L,D){let z=!1;P!=0&&O.forEach((K,ie)=>{if(K.series[0]==
i){let le=v[K.series[1]],te=t[K.series[1]],q=(le._paths||ea).band;gn(q)&&(q=K.dir==1?q[0]:q[1]);let B,ke=null;le.show&&q&&t0(te,Ie,Ge)?(ke=K.fill(r,ie)||y,B=le._paths.clip):q=null,Sl(f,p,b,x,ke,T,E,P,L,D,B,q),z=!0}}),z||Sl(f,p,b,x,y,T,E,P,L,D)}let ai=Mr|ho;function Sl(i,f,p,b,x,y,T,E,P,L,D,z){Qo(i,f,p,b,x),(P||L||z)&&(h.save(),P&&h.clip(P),L&&h.clip(L)),z?(E&ai)==ai?(h.clip(z),D&&h.clip(D),ma(x,T),ha(i,y,f)):E&ho?(ma(x,T),h.clip(z),ha(i,y,f)):E&Mr&&(h.save(),h.clip(z),D&&h.clip(D),ma(x,T),h.restore(),
ha(i,y,f)):(ma(x,T),ha(i,y,f)),(P||L||z)&&h.restore()}function ha(i,f,p){p>0&&(f instanceof Map?f.forEach((b,x)=>{h.strokeStyle=pa=x,h.stroke(b)}):f!=null&&i&&h.stroke(f))}function ma(i,f){f instanceof Map?f.forEach((p,b)=>{h.fillStyle=nr=b,h.fill(p)}):f!=null&&i&&h.fill(f)}function Mu(i,f,p,b){let x=C[i],y;if(b<=0)y=[0,0];else{let T=x._space=x.space(r,i,f,p,b),E=x._incrs=x.incrs(r,i,f,p,b,T);y=vp(f,p,E,b,T)}return x._found=y}function kl(i,f,p,b,x,y,T,E,P,L){let D=T%2/2;k==1&&h.translate(D,D),Qo(
E,T,P,L,E),h.beginPath();let z,K,ie,le,te=x+(b==0||b==3?-y:y);p==0?(K=x,le=te):(z=x,ie=te);for(let q=0;q<i.length;q++)f[q]!=null&&(p==0?z=ie=i[q]:K=le=i[q],h.moveTo(z,K),h.lineTo(ie,le));h.stroke(),k==1&&h.translate(-D,-D)}function Cu(i){let f=!0;return C.forEach((p,b)=>{if(!p.show)return;let x=w[p.scale];if(x.min==null){p._show&&(f=!1,p._show=!1,rr(!1));return}else p._show||(f=!1,p._show=!0,rr(!1));let y=p.side,T=y%2,{min:E,max:P}=x,[L,D]=Mu(b,E,P,T==0?Q:F);if(D==0)return;let z=x.distr==2,K=p._splits=
p.splits(r,b,E,P,L,D,z),ie=x.distr==2?K.map(B=>Ot[B]):K,le=x.distr==2?Ot[K[1]]-Ot[K[0]]:L,te=p._values=p.values(r,p.filter(r,ie,b,D,le),b,D,le);p._rotate=y==2?p.rotate(r,te,b,D):0;let q=p._size;p._size=Nt(p.size(r,te,b,i)),q!=null&&p._size!=q&&(f=!1)}),f}function Tu(i){let f=!0;return Zo.forEach((p,b)=>{let x=p(r,b,Cn,i);x!=un[b]&&(f=!1),un[b]=x}),f}function Au(){for(let i=0;i<C.length;i++){let f=C[i];if(!f.show||!f._show)continue;let p=f.side,b=p%2,x,y,T=f.stroke(r,i),E=p==0||p==3?-1:1,[P,L]=f.
_found;if(f.label!=null){let rt=f.labelGap*E,_t=Ve((f._lpos+rt)*fe);ei(f.labelFont[0],T,"center",p==2?"top":Cs),h.save(),b==1?(x=y=0,h.translate(_t,Ve(St+Dt/2)),h.rotate((p==3?-Fa:Fa)/2)):(x=Ve(mt+ft/2),y=_t);let En=bf(f.label)?f.label(r,i,P,L):f.label;h.fillText(En,x,y),h.restore()}if(L==0)continue;let D=w[f.scale],z=b==0?ft:Dt,K=b==0?mt:St,ie=f._splits,le=D.distr==2?ie.map(rt=>Ot[rt]):ie,te=D.distr==2?Ot[ie[1]]-Ot[ie[0]]:P,q=f.ticks,B=f.border,ke=q.show?q.size:0,Pe=Ve(ke*fe),qe=Ve((f.alignTo==
2?f._size-ke-f.gap:f.gap)*fe),he=f._rotate*-Fa/180,Re=M(f._pos*fe),bt=(Pe+qe)*E,nt=Re+bt;y=b==0?nt:0,x=b==1?nt:0;let Ct=f.font[0],Ft=f.align==1?xr:f.align==2?Ql:he>0?xr:he<0?Ql:b==0?"center":p==3?Ql:xr,jt=he||b==1?"middle":p==2?"top":Cs;ei(Ct,T,Ft,jt);let gt=f.font[1]*f.lineGap,Tt=ie.map(rt=>M(s(rt,D,z,K))),zt=f._values;for(let rt=0;rt<zt.length;rt++){let _t=zt[rt];if(_t!=null){b==0?x=Tt[rt]:y=Tt[rt],_t=""+_t;let En=_t.indexOf(`
`)==-1?[_t]:_t.split(/\n/gm);for(let at=0;at<En.length;at++){let Si=En[at];he?(h.save(),h.translate(x,y+at*gt),h.rotate(he),h.fillText(Si,0,0),h.restore()):h.fillText(Si,x,y+at*gt)}}}q.show&&kl(Tt,q.filter(r,le,i,L,te),b,p,Re,Pe,xe(q.width*fe,3),q.stroke(r,i),q.dash,q.cap);let Kt=f.grid;Kt.show&&kl(Tt,Kt.filter(r,le,i,L,te),b,b==0?2:1,b==0?St:mt,b==0?Dt:ft,xe(Kt.width*fe,3),Kt.stroke(r,i),Kt.dash,Kt.cap),B.show&&kl([Re],[1],b==0?1:0,b==0?1:2,b==1?St:mt,b==1?Dt:ft,xe(B.width*fe,3),B.stroke(r,i),B.
dash,B.cap)}Ye("drawAxes")}function rr(i){v.forEach((f,p)=>{p>0&&(f._paths=null,i&&(a==1?(f.min=null,f.max=null):f.facets.forEach(b=>{b.min=null,b.max=null})))})}let ba=!1,Ml=!1,Fr=[];function Eu(){Ml=!1;for(let i=0;i<Fr.length;i++)Ye(...Fr[i]);Fr.length=0}function ar(){ba||(m0(li),ba=!0)}function Pu(i,f=!1){ba=!0,Ml=f,i(r),li(),f&&Fr.length>0&&queueMicrotask(Eu)}r.batch=Pu;function li(){if(dl&&(wu(),dl=!1),Zn&&(hu(),Zn=!1),ca){if(Me(_,xr,we),Me(_,"top",ze),Me(_,Jr,Q),Me(_,Zr,F),Me(S,xr,we),Me(S,
"top",ze),Me(S,Jr,Q),Me(S,Zr,F),Me(g,Jr,tn),Me(g,Zr,wn),m.width=Ve(tn*fe),m.height=Ve(wn*fe),C.forEach(({_el:i,_show:f,_size:p,_pos:b,side:x})=>{if(i!=null)if(f){let y=x===3||x===0?p:0,T=x%2==1;Me(i,T?"left":"top",b-y),Me(i,T?"width":"height",p),Me(i,T?"top":"left",T?ze:we),Me(i,T?"height":"width",T?F:Q),so(i,On)}else xt(i,On)}),pa=nr=ml=gl=_l=xl=yl=wl=bl=null,ct=1,Vr(!0),we!=Jn||ze!=vn||Q!=Ut||F!=Sn){rr(!1);let i=Q/Ut,f=F/Sn;if(et&&!kn&&V.left>=0){V.left*=i,V.top*=f,lr&&Zt(lr,Ve(V.left),0,Q,F),
or&&Zt(or,0,Ve(V.top),Q,F);for(let p=0;p<Mt.length;p++){let b=Mt[p];b!=null&&(er[p]*=i,tr[p]*=f,Zt(b,Nt(er[p]),Nt(tr[p]),Q,F))}}if(Se.show&&!ua&&Se.left>=0&&Se.width>0){Se.left*=i,Se.width*=i,Se.top*=f,Se.height*=f;for(let p in Rl)Me(fr,p,Se[p])}Jn=we,vn=ze,Ut=Q,Sn=F}Ye("setSize"),ca=!1}tn>0&&wn>0&&(h.clearRect(0,0,m.width,m.height),Ye("drawClear"),H.forEach(i=>i()),Ye("draw")),Se.show&&ua&&(ga(Se),ua=!1),et&&kn&&(An(null,!0,!1),kn=!1),ee.show&&ee.live&&kt&&(El(),kt=!1),c||(c=!0,r.status=1,Ye("r\
eady")),Or=!1,ba=!1}r.redraw=(i,f)=>{Zn=f||!1,i!==!1?pn(N,R.min,R.max):ar()};function Cl(i,f){let p=w[i];if(p.from==null){if(Je==0){let b=p.range(r,f.min,f.max,i);f.min=b[0],f.max=b[1]}if(f.min>f.max){let b=f.min;f.min=f.max,f.max=b}if(Je>1&&f.min!=null&&f.max!=null&&f.max-f.min<1e-16)return;i==N&&p.distr==2&&Je>0&&(f.min=Vt(f.min,t[0]),f.max=Vt(f.max,t[0]),f.min==f.max&&f.max++),W[i]=f,dl=!0,ar()}}r.setScale=Cl;let Tl,Al,lr,or,oi,ii,ir,sr,si,fi,ve,Ae,dn=!1,Ze=V.drag,Ue=Ze.x,We=Ze.y;et&&(V.x&&(Tl=
Rt(Hd,S)),V.y&&(Al=Rt(Vd,S)),R.ori==0?(lr=Tl,or=Al):(lr=Al,or=Tl),ve=V.left,Ae=V.top);let Se=r.select=De({show:!0,over:!0,left:0,width:0,top:0,height:0},e.select),fr=Se.show?Rt(zd,Se.over?S:_):null;function ga(i,f){if(Se.show){for(let p in i)Se[p]=i[p],p in Rl&&Me(fr,p,i[p]);f!==!1&&Ye("setSelect")}}r.setSelect=ga;function Ru(i){if(v[i].show)Fe&&so(Ee[i],On);else if(Fe&&xt(Ee[i],On),et){let p=Qn?Mt[0]:Mt[i];p!=null&&Zt(p,-10,-10,Q,F)}}function pn(i,f,p){Cl(i,{min:f,max:p})}function Yt(i,f,p,b){f.
focus!=null&&Ou(i),f.show!=null&&v.forEach((x,y)=>{y>0&&(i==y||i==null)&&(x.show=f.show,Ru(y),a==2?(pn(x.facets[0].scale,null,null),pn(x.facets[1].scale,null,null)):pn(x.scale,null,null),ar())}),p!==!1&&Ye("setSeries",i,f),b&&Br("setSeries",r,i,f)}r.setSeries=Yt;function Nu(i,f){De(O[i],f)}function Lu(i,f){i.fill=ne(i.fill||null),i.dir=oe(i.dir,-1),f=f??O.length,O.splice(f,0,i)}function $u(i){i==null?O.length=0:O.splice(i,1)}r.addBand=Lu,r.setBand=Nu,r.delBand=$u;function Du(i,f){v[i].alpha=f,et&&
Mt[i]!=null&&(Mt[i].style.opacity=f),Fe&&Ee[i]&&(Ee[i].style.opacity=f)}let nn,hn,Tn,cr={focus:!0};function Ou(i){if(i!=Tn){let f=i==null,p=Wt.alpha!=1;v.forEach((b,x)=>{if(a==1||x>0){let y=f||x==0||x==i;b._focus=f?null:y,p&&Du(x,y?1:Wt.alpha)}}),Tn=i,p&&ar()}}Fe&&Xn&&tt(Ps,ce,i=>{V._lock||(Mn(i),Tn!=null&&Yt(null,cr,!0,Le.setSeries))});function qt(i,f,p){let b=w[f];p&&(i=i/fe-(b.ori==1?ze:we));let x=Q;b.ori==1&&(x=F,i=x-i),b.dir==-1&&(i=x-i);let y=b._min,T=b._max,E=i/x,P=y+(T-y)*E,L=b.distr;return L==
3?vr(10,P):L==4?r0(P,b.asinh):L==100?b.bwd(P):P}function Fu(i,f){let p=qt(i,N,f);return Vt(p,t[0],Ie,Ge)}r.valToIdx=i=>Vt(i,t[0]),r.posToIdx=Fu,r.posToVal=qt,r.valToPos=(i,f,p)=>w[f].ori==0?l(i,w[f],p?ft:Q,p?mt:0):o(i,w[f],p?Dt:F,p?St:0),r.setCursor=(i,f,p)=>{ve=i.left,Ae=i.top,An(null,f,p)};function ci(i,f){Me(fr,xr,Se.left=i),Me(fr,Jr,Se.width=f)}function ui(i,f){Me(fr,"top",Se.top=i),Me(fr,Zr,Se.height=f)}let zr=R.ori==0?ci:ui,Hr=R.ori==1?ci:ui;function zu(){if(Fe&&ee.live)for(let i=a==2?1:0;i<
v.length;i++){if(i==0&&vt)continue;let f=ee.values[i],p=0;for(let b in f)Gt[i][p++].firstChild.nodeValue=f[b]}}function El(i,f){if(i!=null&&(i.idxs?i.idxs.forEach((p,b)=>{pe[b]=p}):i0(i.idx)||pe.fill(i.idx),ee.idx=pe[0]),Fe&&ee.live){for(let p=0;p<v.length;p++)(p>0||a==1&&!vt)&&Hu(p,pe[p]);zu()}kt=!1,f!==!1&&Ye("setLegend")}r.setLegend=El;function Hu(i,f){let p=v[i],b=i==0&&Y==2?Ot:t[i],x;vt?x=p.values(r,i,f)??cn:(x=p.value(r,f==null?null:b[f],i,f),x=x==null?cn:{_:x}),ee.values[i]=x}function An(i,f,p){
si=ve,fi=Ae,[ve,Ae]=V.move(r,ve,Ae),V.left=ve,V.top=Ae,et&&(lr&&Zt(lr,Ve(ve),0,Q,F),or&&Zt(or,0,Ve(Ae),Q,F));let b,x=Ie>Ge;nn=_e,hn=null;let y=R.ori==0?Q:F,T=R.ori==1?Q:F;if(ve<0||Je==0||x){b=V.idx=null;for(let E=0;E<v.length;E++){let P=Mt[E];P!=null&&Zt(P,-10,-10,Q,F)}Xn&&Yt(null,cr,!0,i==null&&Le.setSeries),ee.live&&(pe.fill(b),kt=!0)}else{let E,P,L;a==1&&(E=R.ori==0?ve:Ae,P=qt(E,N),b=V.idx=Vt(P,t[0],Ie,Ge),L=$(t[0][b],R,y,0));let D=-10,z=-10,K=0,ie=0,le=!0,te="",q="";for(let B=a==2?1:0;B<v.length;B++){
let ke=v[B],Pe=pe[B],qe=Pe==null?null:a==1?t[B][Pe]:t[B][1][Pe],he=V.dataIdx(r,B,b,P),Re=he==null?null:a==1?t[B][he]:t[B][1][he];if(kt=kt||Re!=qe||he!=Pe,pe[B]=he,B>0&&ke.show){let bt=he==null?-10:he==b?L:$(a==1?t[0][he]:t[B][0][he],R,y,0),nt=Re==null?-10:j(Re,a==1?w[ke.scale]:w[ke.facets[1].scale],T,0);if(Xn&&Re!=null){let Ct=R.ori==1?ve:Ae,Ft=Be(Wt.dist(r,B,he,nt,Ct));if(Ft<nn){let jt=Wt.bias;if(jt!=0){let gt=qt(Ct,ke.scale),Tt=Re>=0?1:-1,zt=gt>=0?1:-1;zt==Tt&&(zt==1?jt==1?Re>=gt:Re<=gt:jt==1?
Re<=gt:Re>=gt)&&(nn=Ft,hn=B)}else nn=Ft,hn=B}}if(kt||Qn){let Ct,Ft;R.ori==0?(Ct=bt,Ft=nt):(Ct=nt,Ft=bt);let jt,gt,Tt,zt,Kt,rt,_t=!0,En=Xe.bbox;if(En!=null){_t=!1;let at=En(r,B);Tt=at.left,zt=at.top,jt=at.width,gt=at.height}else Tt=Ct,zt=Ft,jt=gt=Xe.size(r,B);if(rt=Xe.fill(r,B),Kt=Xe.stroke(r,B),Qn)B==hn&&nn<=Wt.prox&&(D=Tt,z=zt,K=jt,ie=gt,le=_t,te=rt,q=Kt);else{let at=Mt[B];at!=null&&(er[B]=Tt,tr[B]=zt,Fs(at,jt,gt,_t),Ds(at,rt,Kt),Zt(at,Nt(Tt),Nt(zt),Q,F))}}}}if(Qn){let B=Wt.prox,ke=Tn==null?nn<=
B:nn>B||hn!=Tn;if(kt||ke){let Pe=Mt[0];Pe!=null&&(er[0]=D,tr[0]=z,Fs(Pe,K,ie,le),Ds(Pe,te,q),Zt(Pe,Nt(D),Nt(z),Q,F))}}}if(Se.show&&dn)if(i!=null){let[E,P]=Le.scales,[L,D]=Le.match,[z,K]=i.cursor.sync.scales,ie=i.cursor.drag;if(Ue=ie._x,We=ie._y,Ue||We){let{left:le,top:te,width:q,height:B}=i.select,ke=i.scales[z].ori,Pe=i.posToVal,qe,he,Re,bt,nt,Ct=E!=null&&L(E,z),Ft=P!=null&&D(P,K);Ct&&Ue?(ke==0?(qe=le,he=q):(qe=te,he=B),Re=w[E],bt=$(Pe(qe,z),Re,y,0),nt=$(Pe(qe+he,z),Re,y,0),zr(Bt(bt,nt),Be(nt-bt))):
zr(0,y),Ft&&We?(ke==1?(qe=le,he=q):(qe=te,he=B),Re=w[P],bt=j(Pe(qe,K),Re,T,0),nt=j(Pe(qe+he,K),Re,T,0),Hr(Bt(bt,nt),Be(nt-bt))):Hr(0,T)}else Nl()}else{let E=Be(si-oi),P=Be(fi-ii);if(R.ori==1){let K=E;E=P,P=K}Ue=Ze.x&&E>=Ze.dist,We=Ze.y&&P>=Ze.dist;let L=Ze.uni;L!=null?Ue&&We&&(Ue=E>=L,We=P>=L,!Ue&&!We&&(P>E?We=!0:Ue=!0)):Ze.x&&Ze.y&&(Ue||We)&&(Ue=We=!0);let D,z;Ue&&(R.ori==0?(D=ir,z=ve):(D=sr,z=Ae),zr(Bt(D,z),Be(z-D)),We||Hr(0,T)),We&&(R.ori==1?(D=ir,z=ve):(D=sr,z=Ae),Hr(Bt(D,z),Be(z-D)),Ue||zr(
0,y)),!Ue&&!We&&(zr(0,0),Hr(0,0))}if(Ze._x=Ue,Ze._y=We,i==null){if(p){if(vi!=null){let[E,P]=Le.scales;Le.values[0]=E!=null?qt(R.ori==0?ve:Ae,E):null,Le.values[1]=P!=null?qt(R.ori==1?ve:Ae,P):null}Br(eo,r,ve,Ae,Q,F,b)}if(Xn){let E=p&&Le.setSeries,P=Wt.prox;Tn==null?nn<=P&&Yt(hn,cr,!0,E):nn>P?Yt(null,cr,!0,E):hn!=Tn&&Yt(hn,cr,!0,E)}}kt&&(ee.idx=b,El()),f!==!1&&Ye("setCursor")}let mn=null;Object.defineProperty(r,"rect",{get(){return mn==null&&Vr(!1),mn}});function Vr(i=!1){i?mn=null:(mn=S.getBoundingClientRect(),
Ye("syncRect",mn))}function di(i,f,p,b,x,y,T){V._lock||dn&&i!=null&&i.movementX==0&&i.movementY==0||(Pl(i,f,p,b,x,y,T,!1,i!=null),i!=null?An(null,!0,!0):An(f,!0,!1))}function Pl(i,f,p,b,x,y,T,E,P){if(mn==null&&Vr(!1),Mn(i),i!=null)p=i.clientX-mn.left,b=i.clientY-mn.top;else{if(p<0||b<0){ve=-10,Ae=-10;return}let[L,D]=Le.scales,z=f.cursor.sync,[K,ie]=z.values,[le,te]=z.scales,[q,B]=Le.match,ke=f.axes[0].side%2==1,Pe=R.ori==0?Q:F,qe=R.ori==1?Q:F,he=ke?y:x,Re=ke?x:y,bt=ke?b:p,nt=ke?p:b;if(le!=null?p=
q(L,le)?s(K,w[L],Pe,0):-10:p=Pe*(bt/he),te!=null?b=B(D,te)?s(ie,w[D],qe,0):-10:b=qe*(nt/Re),R.ori==1){let Ct=p;p=b,b=Ct}}P&&(f==null||f.cursor.event.type==eo)&&((p<=1||p>=Q-1)&&(p=$n(p,Q)),(b<=1||b>=F-1)&&(b=$n(b,F))),E?(oi=p,ii=b,[ir,sr]=V.move(r,p,b)):(ve=p,Ae=b)}let Rl={width:0,height:0,left:0,top:0};function Nl(){ga(Rl,!1)}let pi,hi,mi,bi;function gi(i,f,p,b,x,y,T){dn=!0,Ue=We=Ze._x=Ze._y=!1,Pl(i,f,p,b,x,y,T,!0,!1),i!=null&&(tt(to,oo,_i,!1),Br(As,r,ir,sr,Q,F,null));let{left:E,top:P,width:L,height:D}=Se;
pi=E,hi=P,mi=L,bi=D}function _i(i,f,p,b,x,y,T){dn=Ze._x=Ze._y=!1,Pl(i,f,p,b,x,y,T,!1,!0);let{left:E,top:P,width:L,height:D}=Se,z=L>0||D>0,K=pi!=E||hi!=P||mi!=L||bi!=D;if(z&&K&&ga(Se),Ze.setScale&&z&&K){let ie=E,le=L,te=P,q=D;if(R.ori==1&&(ie=P,le=D,te=E,q=L),Ue&&pn(N,qt(ie,N),qt(ie+le,N)),We)for(let B in w){let ke=w[B];B!=N&&ke.from==null&&ke.min!=_e&&pn(B,qt(te+q,B),qt(te,B))}Nl()}else V.lock&&(V._lock=!V._lock,An(f,!0,i!=null));i!=null&&(Kn(to,oo),Br(to,r,ve,Ae,Q,F,null))}function Vu(i,f,p,b,x,y,T){
if(V._lock)return;Mn(i);let E=dn;if(dn){let P=!0,L=!0,D=10,z,K;R.ori==0?(z=Ue,K=We):(z=We,K=Ue),z&&K&&(P=ve<=D||ve>=Q-D,L=Ae<=D||Ae>=F-D),z&&P&&(ve=ve<ir?0:Q),K&&L&&(Ae=Ae<sr?0:F),An(null,!0,!0),dn=!1}ve=-10,Ae=-10,pe.fill(null),An(null,!0,!0),E&&(dn=E)}function xi(i,f,p,b,x,y,T){V._lock||(Mn(i),hl(),Nl(),i!=null&&Br(Rs,r,ve,Ae,Q,F,null))}function yi(){C.forEach(Sp),pl(r.width,r.height,!0)}Fn(za,wr,yi);let ur={};ur.mousedown=gi,ur.mousemove=di,ur.mouseup=_i,ur.dblclick=xi,ur.setSeries=(i,f,p,b)=>{
let x=Le.match[2];p=x(r,f,p),p!=-1&&Yt(p,b,!0,!1)},et&&(tt(As,S,gi),tt(eo,S,di),tt(Es,S,i=>{Mn(i),Vr(!1)}),tt(Ps,S,Vu),tt(Rs,S,xi),mo.add(r),r.syncRect=Vr);let _a=r.hooks=e.hooks||{};function Ye(i,f,p){Ml?Fr.push([i,f,p]):i in _a&&_a[i].forEach(b=>{b.call(null,r,f,p)})}(e.plugins||[]).forEach(i=>{for(let f in i.hooks)_a[f]=(_a[f]||[]).concat(i.hooks[f])});let wi=(i,f,p)=>p,Le=De({key:null,setSeries:!1,filters:{pub:Is,sub:Is},scales:[N,v[1]?v[1].scale:null],match:[Gs,Gs,wi],values:[null,null]},V.
sync);Le.match.length==2&&Le.match.push(wi),V.sync=Le;let vi=Le.key,Ll=Vf(vi);function Br(i,f,p,b,x,y,T){Le.filters.pub(i,f,p,b,x,y,T)&&Ll.pub(i,f,p,b,x,y,T)}Ll.sub(r);function Bu(i,f,p,b,x,y,T){Le.filters.sub(i,f,p,b,x,y,T)&&ur[i](null,f,p,b,x,y,T)}r.pub=Bu;function Iu(){Ll.unsub(r),mo.delete(r),yn.clear(),fo(za,wr,yi),u.remove(),ce?.remove(),Ye("destroy")}r.destroy=Iu;function $l(){Ye("init",e,t),Xo(t||e.data,!1),W[N]?Cl(N,W[N]):hl(),ua=Se.show&&(Se.width>0||Se.height>0),kn=kt=!0,pl(e.width,e.
height)}return v.forEach(Jo),C.forEach(yu),n?n instanceof HTMLElement?(n.appendChild(u),$l()):n(r,$l):$l(),r}Oe.assign=De;Oe.fmtNum=vo;Oe.rangeNum=Ha;Oe.rangeLog=Ia;Oe.rangeAsinh=yo;Oe.orient=Hn;Oe.pxRatio=fe;Oe.join=h0;Oe.fmtDate=ko,Oe.tzDate=M0;Oe.sync=Vf;{Oe.addGap=ip,Oe.clipGaps=Wa;let e=Oe.paths={points:Yf};e.linear=jf,e.stepped=cp,e.bars=up,e.spline=pp}var Xf=new pr(!1);function Qf(){let e=parent.document.body,t=()=>{let n=e.classList.contains("dark-mode");document.documentElement.dataset.theme=n?"dark":"light",Xf.set(n)};new MutationObserver(t).observe(e,{attributeFilter:["class"]}),t()}var na=()=>Ra(Xf),Qe=e=>getComputedStyle(document.documentElement).getPropertyValue(`--${e}`).trim(),kp=9,ec=e=>`layer-${e%kp}`;function Vn(e,t={}){let n={stroke:Qe("line"),width:1};return{stroke:Qe("muted"),font:`11px ${getComputedStyle(document.body).fontFamily}`,grid:n,ticks:{show:!1},values:(r,a)=>a.map(l=>l===null?"":e(l)),...t}}var Ka=e=>Vn(t=>String(e[t]??""),{incrs:[1,2,5,10,20,50,100,200,500,1e3],grid:{show:!1},size:26}),Ja=e=>({time:!1,range:[-.5,e.length-.5]});function Za(e){let{draw:t,height:n,onPoint:r}=e,a=dr(null),{width:l}=Wl(a),o=na();return Jt(()=>{if(!a.current||l===0)return;let{data:s,options:c}=t(),u=new Oe(
{...c,width:l,height:n,legend:{show:!1},cursor:{y:!1,points:{show:!1},drag:{x:!1,y:!1}},hooks:{...c.hooks,setCursor:[m=>r(m.cursor.idx??void 0)]}},s,a.current);return()=>u.destroy()},[t,r,l,n,o]),d("div",{class:"plot",role:"img","aria-label":e.label,style:{height:`${n}px`},ref:a})}var tc=e=>e.layers.map((t,n)=>({...t,colour:ec(n)})).filter(t=>t.values.some(n=>n>0)),Mp=ge(0,53).map(e=>2**e);function Cp(e,t){let n=r=>({unit:1,values:()=>r});return Oe.paths.bars?.({size:[.8,56],disp:{y0:n(e),y1:n(t)}})}function Tp(e){let t=e.x_unit==="identifier",n=e.x.map(()=>0),r=tc(e).map(o=>{let s=n;n=s.map((h,g)=>h+(Number(o.values[g])||0));let c=t?Cp(s,n):Oe.paths.stepped?.({align:1}),u=Qe(o.colour);return{values:n,series:{paths:c,fill:u,stroke:u,width:0,points:{show:!1}}}}).reverse(),
a=t?Ka(e.x):Vn(o=>J(o,e.x_unit),{size:26,space:80,grid:{show:!1}}),l=e.y_unit==="bytes"?{incrs:Mp}:{};return{data:[t?ge(0,e.x.length):e.x,...r.map(o=>o.values)],options:{series:[{},...r.map(o=>o.series)],scales:{x:t?Ja(e.x):{time:!1},y:{range:(o,s,c)=>[0,c*1.05||1]}},axes:[a,Vn(o=>J(o,e.y_unit),{size:64,...l})]}}}function nc({chart:e}){let[t,n]=Ne(),r=Ea(()=>Tp(e),[e]),a=t!==void 0,l=a?`: ${J(e.x[t],e.x_unit)}`:"";return d(He,{title:e.title,action:d("span",{class:"muted",children:e.x_label+l}),children:[
d(Za,{label:e.title,height:200,draw:r,onPoint:n}),d("div",{class:"legend",children:tc(e).map(o=>d(ln,{colour:o.colour,children:[o.label," ",a&&d("b",{children:J(o.values[t],e.y_unit)})]},o.label))})]})}function Ap({table:e}){let t=d("button",{type:"button",class:"link",onClick:()=>ot("tables",{table:e.name}),children:[Et(e.row_count,"row")," \u2192"]}),n=e.columns.filter(r=>!r.is_detail).length>5;return d(He,{title:e.title,class:n?"wide":"",action:t,children:d(xs,{columns:e.columns})})}function rc({title:e,notes:t}){return t.length===0?null:d(He,{title:e,class:t[0]?.is_failure?"failures":"",children:d("ul",{class:"notes",children:t.map(({message:n})=>d("li",{children:n},n))})})}function Ep({overview:e}){
let[t,n,...r]=e.charts.map(o=>d(nc,{chart:o},o.title)),[a,...l]=e.tables.filter(o=>ut(o.columns)>0).map(o=>d(Ap,{table:o},o.name));return d("div",{class:"cards",children:[t,a,n,...l,...r]})}function ac({overview:e}){return d(de,{children:[d("hgroup",{children:[d("h1",{children:e.measured}),e.headline&&d("p",{class:"muted",children:us(e.headline)})]}),d(rc,{title:"Some input was lost",notes:e.notes.filter(t=>t.is_failure)}),d(La,{findings:e.findings,overview:e}),e.findings.length===0&&d("p",{class:"\
muted",children:"No findings."}),d("dl",{class:"figures",children:e.figures.map(({name:t,label:n,value:r,unit:a})=>d("div",{children:[d("dt",{children:n}),d("dd",{children:J(r,a)})]},t))}),d(Ep,{overview:e}),d(rc,{title:"Notes",notes:e.notes.filter(t=>!t.is_failure)})]})}var lc=24,Pp=.001,Rp=.02,oc=[212,28,150,280,350,185,50];function Np(e){let t=e.ancestors().findLast(n=>(n.parent?.children?.length??0)>1);return oc[Math.max(0,t?.parent?.children?.indexOf(t)??0)%oc.length]}function ic(e){let{zoom:t,unit:n,matches:r}=e,a=t.x1-t.x0,l=t.ancestors().slice(1).reverse(),o=(l[0]??t).data.total,s=[...l,...t.descendants().filter(u=>u===t||u.x1-u.x0>Pp*a)],c=1+s.reduce((u,m)=>Math.max(u,m.depth),0);return d("div",{class:"flame",children:d("div",{style:{height:`${c*lc}px`},
children:s.map(u=>{let{label:m,path:h,total:g,self:_}=u.data,S=u.depth<=t.depth,k=u.x1-u.x0<Rp*a,M=r?!r.frames.has(u):u.depth<t.depth,A=`${J(g,n)}, ${J(100*g/o,"percent")} of all`;return d("button",{type:"button",tabIndex:S||u.parent===t?0:-1,class:`${M?"faint":""} ${k?"narrow":""}`,style:{"--hue":Np(u),top:`${u.depth*lc}px`,left:S?"0":Pt(u.x0-t.x0,a),width:S?"100%":Pt(u.x1-u.x0,a)},title:`${h||m}
${A}; self ${J(_,n)}`,onClick:()=>e.onZoom(u),children:[m," ",d("span",{children:J(g,n)})]},`${u.depth} ${u.x0} ${h}`)})})})}function Lp(e){var t=0,n=e.children,r=n&&n.length;if(!r)t=1;else for(;--r>=0;)t+=n[r].value;e.value=t}function $p(){return this.eachAfter(Lp)}function Dp(e,t){let n=-1;for(let r of this)e.call(t,r,++n,this);return this}function Op(e,t){for(var n=this,r=[n],a,l,o=-1;n=r.pop();)if(e.call(t,n,++o,this),a=n.children)for(l=a.length-1;l>=0;--l)r.push(a[l]);return this}function Fp(e,t){for(var n=this,r=[n],a=[],l,o,s,c=-1;n=r.pop();)if(a.push(n),l=n.children)for(o=0,s=l.length;o<s;++o)r.push(l[o]);for(;n=
a.pop();)e.call(t,n,++c,this);return this}function zp(e,t){let n=-1;for(let r of this)if(e.call(t,r,++n,this))return r}function Hp(e){return this.eachAfter(function(t){for(var n=+e(t.data)||0,r=t.children,a=r&&r.length;--a>=0;)n+=r[a].value;t.value=n})}function Vp(e){return this.eachBefore(function(t){t.children&&t.children.sort(e)})}function Bp(e){for(var t=this,n=Ip(t,e),r=[t];t!==n;)t=t.parent,r.push(t);for(var a=r.length;e!==n;)r.splice(a,0,e),e=e.parent;return r}function Ip(e,t){if(e===t)return e;
var n=e.ancestors(),r=t.ancestors(),a=null;for(e=n.pop(),t=r.pop();e===t;)a=e,e=n.pop(),t=r.pop();return a}function Gp(){for(var e=this,t=[e];e=e.parent;)t.push(e);return t}function Up(){return Array.from(this)}function Wp(){var e=[];return this.eachBefore(function(t){t.children||e.push(t)}),e}function Yp(){var e=this,t=[];return e.each(function(n){n!==e&&t.push({source:n.parent,target:n})}),t}function*qp(){var e=this,t,n=[e],r,a,l;do for(t=n.reverse(),n=[];e=t.pop();)if(yield e,r=e.children)for(a=
0,l=r.length;a<l;++a)n.push(r[a]);while(n.length)}function Xa(e,t){e instanceof Map?(e=[void 0,e],t===void 0&&(t=Jp)):t===void 0&&(t=Kp);for(var n=new ra(e),r,a=[n],l,o,s,c;r=a.pop();)if((o=t(r.data))&&(c=(o=Array.from(o)).length))for(r.children=o,s=c-1;s>=0;--s)a.push(l=o[s]=new ra(o[s])),l.parent=r,l.depth=r.depth+1;return n.eachBefore(Xp)}function jp(){return Xa(this).eachBefore(Zp)}function Kp(e){return e.children}function Jp(e){return Array.isArray(e)?e[1]:null}function Zp(e){e.data.value!==
void 0&&(e.value=e.data.value),e.data=e.data.data}function Xp(e){var t=0;do e.height=t;while((e=e.parent)&&e.height<++t)}function ra(e){this.data=e,this.depth=this.height=0,this.parent=null}ra.prototype=Xa.prototype={constructor:ra,count:$p,each:Dp,eachAfter:Fp,eachBefore:Op,find:zp,sum:Hp,sort:Vp,path:Bp,ancestors:Gp,descendants:Up,leaves:Wp,links:Yp,copy:jp,[Symbol.iterator]:qp};function Qp(e){e.x0=Math.round(e.x0),e.y0=Math.round(e.y0),e.x1=Math.round(e.x1),e.y1=Math.round(e.y1)}function Ro(e,t,n,r,a){for(var l=e.children,o,s=-1,c=l.length,u=e.value&&(r-t)/e.value;++s<c;)o=l[s],o.y0=n,o.y1=a,o.x0=t,o.x1=t+=o.value*u}function sc(){var e=1,t=1,n=0,r=!1;function a(o){var s=o.height+1;return o.x0=o.y0=n,o.x1=e,o.y1=t/s,o.eachBefore(l(t,s)),r&&o.eachBefore(Qp),o}function l(o,s){return function(c){c.children&&Ro(c,c.x0,o*(c.depth+1)/s,c.x1,o*(c.depth+2)/s);var u=c.x0,m=c.y0,
h=c.x1-n,g=c.y1-n;h<u&&(u=h=(u+h)/2),g<m&&(m=g=(m+g)/2),c.x0=u,c.y0=m,c.x1=h,c.y1=g}}return a.round=function(o){return arguments.length?(r=!!o,a):r},a.size=function(o){return arguments.length?(e=+o[0],t=+o[1],a):[e,t]},a.padding=function(o){return arguments.length?(n=+o,a):n},a}function eh(e,t){this._=e,this.parent=null,this.children=null,this.A=null,this.a=this,this.z=0,this.m=0,this.c=0,this.s=0,this.t=null,this.i=t}eh.prototype=Object.create(ra.prototype);function fc(e,t,n,r,a){for(var l=e.children,o,s=-1,c=l.length,u=e.value&&(a-n)/e.value;++s<c;)o=l[s],o.x0=t,o.x1=r,o.y0=n,o.y1=n+=o.value*u}var cc=(1+Math.sqrt(5))/2;function uc(e,t,n,r,a,l){for(var o=[],s=t.children,c,u,m=0,h=0,g=s.length,_,S,k=t.value,M,A,v,C,w,O,N;m<g;){_=a-n,S=l-r;do M=s[h++].value;while(!M&&h<g);for(A=v=M,O=Math.max(S/_,_/S)/(k*e),N=M*M*O,w=Math.max(v/N,N/A);h<g;++h){if(M+=u=s[h].value,u<A&&(A=u),u>v&&(v=u),N=M*M*O,C=Math.max(v/N,N/A),C>w){M-=u;break}w=C}o.push(c={value:M,dice:_<
S,children:s.slice(m,h)}),c.dice?Ro(c,n,r,a,k?r+=S*M/k:l):fc(c,n,r,k?n+=_*M/k:a,l),k-=M,m=h}return o}var n1=(function e(t){function n(r,a,l,o,s){uc(t,r,a,l,o,s)}return n.ratio=function(r){return e((r=+r)>1?r:1)},n})(cc);var r1=(function e(t){function n(r,a,l,o,s){if((c=r._squarify)&&c.ratio===t)for(var c,u,m,h,g=-1,_,S=c.length,k=r.value;++g<S;){for(u=c[g],m=u.children,h=u.value=0,_=m.length;h<_;++h)u.value+=m[h].value;u.dice?Ro(u,a,l,o,k?l+=(s-l)*u.value/k:s):fc(u,a,l,k?a+=(o-a)*u.value/k:o,s),k-=u.value}else r._squarify=c=uc(t,r,a,l,o,s),c.ratio=t}return n.ratio=function(r){return e((r=+r)>1?r:1)},n})(cc);function dc(e){let t={label:"all",depth:-1,self:0,total:0,path:"",children:[]},n=[t];for(let r of e.nodes){let a=n[r.depth]??t,l=a===t?r.label:`${a.path}/${r.label}`,o={...r,path:l,children:[]};a.children.push(o),n[r.depth+1]=o,a===t&&(t.total+=r.total)}return sc()(Xa(t).sum(r=>Math.max(0,r.self)))}function pc(e,t){let n={frames:new Set,above:new Set,total:0};return e.eachBefore(r=>{if(r===e||!t(r.data.label.toLowerCase()))return;let a=r.ancestors().slice(1);a.some(l=>n.frames.has(l))||(n.total+=
r.data.total),n.frames.add(r);for(let l of a)n.above.add(l)}),n}var No=28,th=3;function nh(e,t,n){let r=[],a=[{frame:e,isInMatch:!n}];for(let l=a.pop();l;l=a.pop()){let{frame:o}=l,s=l.isInMatch||!!n?.frames.has(o);if(!(!s&&!n?.above.has(o))&&(r.push(o),!!t(o)))for(let c of o.children?.toReversed()??[])a.push({frame:c,isInMatch:s})}return r}function hc(e){let{zoom:t,unit:n,matches:r}=e,[a,l]=Ne(new Map),[o,s]=Ne(t),c=me(()=>C=>a.get(C)??r?.above.has(C)??C.depth-t.depth<th,[a,r,t]),u=me(()=>nh(t,c,r),[t,c,r]),{ref:m,onScroll:h,reveal:g,first:_,end:S}=hr(u.length,
No),k=Math.max(0,u.indexOf(o)),M=(C,w)=>l(new Map(a).set(C,w));function A(C){let w=u[k];if(!w)return;let O=I=>{s(u[I]??w),u[I]&&g(I)},N={ArrowDown:()=>O(k+1),ArrowUp:()=>O(k-1),Home:()=>O(0),End:()=>O(u.length-1),ArrowRight:()=>M(w,!0),ArrowLeft:()=>w.children&&c(w)?M(w,!1):O(u.indexOf(w.parent??w)),Enter:()=>e.onZoom(w),Escape:()=>e.onZoom(t.parent??t)}[C.key];N&&C.preventDefault(),N?.()}let v=(C,w)=>d("div",{id:`scope-${w}`,role:"treeitem","aria-level":C.depth-t.depth+1,"aria-expanded":C.children?
c(C):void 0,"aria-selected":w===k,class:`tree-row ${r?.frames.has(C)?"match":""}`,style:{top:`${w*No}px`,"--level":C.depth-t.depth},title:C.data.path,onClick:()=>{s(C),M(C,!c(C))},onDblClick:()=>e.onZoom(C),children:[d("span",{class:"name",children:C.data.label}),d("span",{children:J(C.data.self,n)}),d("span",{children:J(C.data.total,n)}),d("span",{class:"bar",style:{"--share":Pt(C.data.total,t.data.total)},children:J(100*C.data.total/(t.data.total||1),"percent")})]},w);return d(de,{children:[d(
"div",{class:"tree-row heading",children:[d("span",{class:"name",children:"scope"}),d("span",{children:"self"}),d("span",{children:"total"}),d("span",{children:"share"})]}),d("div",{class:"scroller tree",role:"tree","aria-label":"Scopes","aria-activedescendant":`scope-${k}`,tabIndex:0,ref:m,onScroll:h,onKeyDown:A,children:d("div",{style:{height:`${u.length*No}px`},children:u.slice(_,S).map((C,w)=>v(C,_+w))})})]})}function rh(e){let{tree:t}=e,[n,r]=$e("zoom"),[a,l]=$e("search"),o=me(()=>dc(t),[t]),s=me(()=>o.find(h=>h.data.path===n)??o,[o,n]),c=me(()=>a.trim()?pc(o,gr(a)):void 0,[o,a]),u={zoom:s,matches:c,unit:t.unit,onZoom:h=>r(h.data.path)},m=c&&`${Et(c.frames.size,"scope")} found, with ${J(c.total,t.unit)} (${J(100*c.total/(o.data.total||1),"percent")} of all)`;return d(de,{children:[d(He,{title:e.title,children:[d("div",{class:"toolbar",children:[e.controls,d(br,{label:"Search scopes",value:a,onInput:l}),
d("output",{children:m??"Click a frame to zoom in."}),d("button",{type:"button",class:"plain",disabled:s===o,onClick:()=>r(""),children:"Reset zoom"})]}),d(ic,{...u})]}),d("section",{class:"card filling",children:d(hc,{...u})})]})}function mc({overview:e,runs:t}){let[n]=$e("tree"),r=be(e.trees,n)??e.trees[0],a=d(At,{title:"This run has no scopes",command:`with jax.profiler.trace(LOGDIR):
    train()
tbforge.convert(LOGDIR)`,otherRuns:t.filter(o=>o!==e.run&&!o.includes("/tensor_tracer")),children:"They come from the names of profiled ops. Keras and Flax layers give such names, and so do tf.name_scope and jax.named_scope."});if(!r)return a;let l=e.trees.length>1&&d(an,{label:"Tree",value:r.name,options:e.trees,onChange:o=>ot("scopes",{tree:o})});return d(dt,{load:()=>rs(e.run,r.tag),children:o=>o.nodes.length>0?d(rh,{title:r.title,tree:o,controls:l}):a},r.tag)}function Nr(e,t,n){e.prototype=t.prototype=n,n.constructor=e}function oa(e,t){var n=Object.create(e.prototype);for(var r in t)n[r]=t[r];return n}function xn(){}var Un=.7,Rr=1/Un,Er="\\s*([+-]?\\d+)\\s*",aa="\\s*([+-]?(?:\\d*\\.)?\\d+(?:[eE][+-]?\\d+)?)\\s*",Xt="\\s*([+-]?(?:\\d*\\.)?\\d+(?:[eE][+-]?\\d+)?)%\\s*",ah=/^#([0-9a-f]{3,8})$/,lh=new RegExp(`^rgb\\(${Er},${Er},${Er}\\)$`),oh=new RegExp(`^rgb\\(${Xt},${Xt},${Xt}\\)$`),ih=new RegExp(`^rgba\\(${Er},${Er},${Er},${aa}\\)$`),sh=new RegExp(`^r\
gba\\(${Xt},${Xt},${Xt},${aa}\\)$`),fh=new RegExp(`^hsl\\(${aa},${Xt},${Xt}\\)$`),ch=new RegExp(`^hsla\\(${aa},${Xt},${Xt},${aa}\\)$`),bc={aliceblue:15792383,antiquewhite:16444375,aqua:65535,aquamarine:8388564,azure:15794175,beige:16119260,bisque:16770244,black:0,blanchedalmond:16772045,blue:255,blueviolet:9055202,brown:10824234,burlywood:14596231,cadetblue:6266528,chartreuse:8388352,chocolate:13789470,coral:16744272,cornflowerblue:6591981,cornsilk:16775388,crimson:14423100,cyan:65535,darkblue:139,
darkcyan:35723,darkgoldenrod:12092939,darkgray:11119017,darkgreen:25600,darkgrey:11119017,darkkhaki:12433259,darkmagenta:9109643,darkolivegreen:5597999,darkorange:16747520,darkorchid:10040012,darkred:9109504,darksalmon:15308410,darkseagreen:9419919,darkslateblue:4734347,darkslategray:3100495,darkslategrey:3100495,darkturquoise:52945,darkviolet:9699539,deeppink:16716947,deepskyblue:49151,dimgray:6908265,dimgrey:6908265,dodgerblue:2003199,firebrick:11674146,floralwhite:16775920,forestgreen:2263842,
fuchsia:16711935,gainsboro:14474460,ghostwhite:16316671,gold:16766720,goldenrod:14329120,gray:8421504,green:32768,greenyellow:11403055,grey:8421504,honeydew:15794160,hotpink:16738740,indianred:13458524,indigo:4915330,ivory:16777200,khaki:15787660,lavender:15132410,lavenderblush:16773365,lawngreen:8190976,lemonchiffon:16775885,lightblue:11393254,lightcoral:15761536,lightcyan:14745599,lightgoldenrodyellow:16448210,lightgray:13882323,lightgreen:9498256,lightgrey:13882323,lightpink:16758465,lightsalmon:16752762,
lightseagreen:2142890,lightskyblue:8900346,lightslategray:7833753,lightslategrey:7833753,lightsteelblue:11584734,lightyellow:16777184,lime:65280,limegreen:3329330,linen:16445670,magenta:16711935,maroon:8388608,mediumaquamarine:6737322,mediumblue:205,mediumorchid:12211667,mediumpurple:9662683,mediumseagreen:3978097,mediumslateblue:8087790,mediumspringgreen:64154,mediumturquoise:4772300,mediumvioletred:13047173,midnightblue:1644912,mintcream:16121850,mistyrose:16770273,moccasin:16770229,navajowhite:16768685,
navy:128,oldlace:16643558,olive:8421376,olivedrab:7048739,orange:16753920,orangered:16729344,orchid:14315734,palegoldenrod:15657130,palegreen:10025880,paleturquoise:11529966,palevioletred:14381203,papayawhip:16773077,peachpuff:16767673,peru:13468991,pink:16761035,plum:14524637,powderblue:11591910,purple:8388736,rebeccapurple:6697881,red:16711680,rosybrown:12357519,royalblue:4286945,saddlebrown:9127187,salmon:16416882,sandybrown:16032864,seagreen:3050327,seashell:16774638,sienna:10506797,silver:12632256,
skyblue:8900331,slateblue:6970061,slategray:7372944,slategrey:7372944,snow:16775930,springgreen:65407,steelblue:4620980,tan:13808780,teal:32896,thistle:14204888,tomato:16737095,turquoise:4251856,violet:15631086,wheat:16113331,white:16777215,whitesmoke:16119285,yellow:16776960,yellowgreen:10145074};Nr(xn,rl,{copy(e){return Object.assign(new this.constructor,this,e)},displayable(){return this.rgb().displayable()},hex:gc,formatHex:gc,formatHex8:uh,formatHsl:dh,formatRgb:_c,toString:_c});function gc(){
return this.rgb().formatHex()}function uh(){return this.rgb().formatHex8()}function dh(){return Tc(this).formatHsl()}function _c(){return this.rgb().formatRgb()}function rl(e){var t,n;return e=(e+"").trim().toLowerCase(),(t=ah.exec(e))?(n=t[1].length,t=parseInt(t[1],16),n===6?xc(t):n===3?new Ke(t>>8&15|t>>4&240,t>>4&15|t&240,(t&15)<<4|t&15,1):n===8?Qa(t>>24&255,t>>16&255,t>>8&255,(t&255)/255):n===4?Qa(t>>12&15|t>>8&240,t>>8&15|t>>4&240,t>>4&15|t&240,((t&15)<<4|t&15)/255):null):(t=lh.exec(e))?new Ke(
t[1],t[2],t[3],1):(t=oh.exec(e))?new Ke(t[1]*255/100,t[2]*255/100,t[3]*255/100,1):(t=ih.exec(e))?Qa(t[1],t[2],t[3],t[4]):(t=sh.exec(e))?Qa(t[1]*255/100,t[2]*255/100,t[3]*255/100,t[4]):(t=fh.exec(e))?vc(t[1],t[2]/100,t[3]/100,1):(t=ch.exec(e))?vc(t[1],t[2]/100,t[3]/100,t[4]):bc.hasOwnProperty(e)?xc(bc[e]):e==="transparent"?new Ke(NaN,NaN,NaN,0):null}function xc(e){return new Ke(e>>16&255,e>>8&255,e&255,1)}function Qa(e,t,n,r){return r<=0&&(e=t=n=NaN),new Ke(e,t,n,r)}function zo(e){return e instanceof
xn||(e=rl(e)),e?(e=e.rgb(),new Ke(e.r,e.g,e.b,e.opacity)):new Ke}function Wn(e,t,n,r){return arguments.length===1?zo(e):new Ke(e,t,n,r??1)}function Ke(e,t,n,r){this.r=+e,this.g=+t,this.b=+n,this.opacity=+r}Nr(Ke,Wn,oa(xn,{brighter(e){return e=e==null?Rr:Math.pow(Rr,e),new Ke(this.r*e,this.g*e,this.b*e,this.opacity)},darker(e){return e=e==null?Un:Math.pow(Un,e),new Ke(this.r*e,this.g*e,this.b*e,this.opacity)},rgb(){return this},clamp(){return new Ke(In(this.r),In(this.g),In(this.b),tl(this.opacity))},
displayable(){return-.5<=this.r&&this.r<255.5&&-.5<=this.g&&this.g<255.5&&-.5<=this.b&&this.b<255.5&&0<=this.opacity&&this.opacity<=1},hex:yc,formatHex:yc,formatHex8:ph,formatRgb:wc,toString:wc}));function yc(){return`#${Bn(this.r)}${Bn(this.g)}${Bn(this.b)}`}function ph(){return`#${Bn(this.r)}${Bn(this.g)}${Bn(this.b)}${Bn((isNaN(this.opacity)?1:this.opacity)*255)}`}function wc(){let e=tl(this.opacity);return`${e===1?"rgb(":"rgba("}${In(this.r)}, ${In(this.g)}, ${In(this.b)}${e===1?")":`, ${e})`}`}
function tl(e){return isNaN(e)?1:Math.max(0,Math.min(1,e))}function In(e){return Math.max(0,Math.min(255,Math.round(e)||0))}function Bn(e){return e=In(e),(e<16?"0":"")+e.toString(16)}function vc(e,t,n,r){return r<=0?e=t=n=NaN:n<=0||n>=1?e=t=NaN:t<=0&&(e=NaN),new It(e,t,n,r)}function Tc(e){if(e instanceof It)return new It(e.h,e.s,e.l,e.opacity);if(e instanceof xn||(e=rl(e)),!e)return new It;if(e instanceof It)return e;e=e.rgb();var t=e.r/255,n=e.g/255,r=e.b/255,a=Math.min(t,n,r),l=Math.max(t,n,r),
o=NaN,s=l-a,c=(l+a)/2;return s?(t===l?o=(n-r)/s+(n<r)*6:n===l?o=(r-t)/s+2:o=(t-n)/s+4,s/=c<.5?l+a:2-l-a,o*=60):s=c>0&&c<1?0:o,new It(o,s,c,e.opacity)}function al(e,t,n,r){return arguments.length===1?Tc(e):new It(e,t,n,r??1)}function It(e,t,n,r){this.h=+e,this.s=+t,this.l=+n,this.opacity=+r}Nr(It,al,oa(xn,{brighter(e){return e=e==null?Rr:Math.pow(Rr,e),new It(this.h,this.s,this.l*e,this.opacity)},darker(e){return e=e==null?Un:Math.pow(Un,e),new It(this.h,this.s,this.l*e,this.opacity)},rgb(){var e=this.
h%360+(this.h<0)*360,t=isNaN(e)||isNaN(this.s)?0:this.s,n=this.l,r=n+(n<.5?n:1-n)*t,a=2*n-r;return new Ke(Lo(e>=240?e-240:e+120,a,r),Lo(e,a,r),Lo(e<120?e+240:e-120,a,r),this.opacity)},clamp(){return new It(Sc(this.h),el(this.s),el(this.l),tl(this.opacity))},displayable(){return(0<=this.s&&this.s<=1||isNaN(this.s))&&0<=this.l&&this.l<=1&&0<=this.opacity&&this.opacity<=1},formatHsl(){let e=tl(this.opacity);return`${e===1?"hsl(":"hsla("}${Sc(this.h)}, ${el(this.s)*100}%, ${el(this.l)*100}%${e===1?"\
)":`, ${e})`}`}}));function Sc(e){return e=(e||0)%360,e<0?e+360:e}function el(e){return Math.max(0,Math.min(1,e||0))}function Lo(e,t,n){return(e<60?t+(n-t)*e/60:e<180?n:e<240?t+(n-t)*(240-e)/60:t)*255}var Ac=Math.PI/180,Ec=180/Math.PI,nl=18,Pc=.96422,Rc=1,Nc=.82521,Lc=4/29,Pr=6/29,$c=3*Pr*Pr,hh=Pr*Pr*Pr;function Dc(e){if(e instanceof Qt)return new Qt(e.l,e.a,e.b,e.opacity);if(e instanceof fn)return Fc(e);e instanceof Ke||(e=zo(e));var t=Fo(e.r),n=Fo(e.g),r=Fo(e.b),a=$o((.2225045*t+.7168786*n+.0606169*
r)/Rc),l,o;return t===n&&n===r?l=o=a:(l=$o((.4360747*t+.3850649*n+.1430804*r)/Pc),o=$o((.0139322*t+.0971045*n+.7141733*r)/Nc)),new Qt(116*a-16,500*(l-a),200*(a-o),e.opacity)}function Oc(e,t,n,r){return arguments.length===1?Dc(e):new Qt(e,t,n,r??1)}function Qt(e,t,n,r){this.l=+e,this.a=+t,this.b=+n,this.opacity=+r}Nr(Qt,Oc,oa(xn,{brighter(e){return new Qt(this.l+nl*(e??1),this.a,this.b,this.opacity)},darker(e){return new Qt(this.l-nl*(e??1),this.a,this.b,this.opacity)},rgb(){var e=(this.l+16)/116,t=isNaN(this.a)?e:e+this.a/500,n=isNaN(this.b)?e:e-this.b/200;return t=Pc*Do(t),e=Rc*Do(e),n=Nc*Do(n),new Ke(Oo(3.1338561*t-1.6168667*e-.4906146*n),Oo(-.9787684*t+1.9161415*
e+.033454*n),Oo(.0719453*t-.2289914*e+1.4052427*n),this.opacity)}}));function $o(e){return e>hh?Math.pow(e,1/3):e/$c+Lc}function Do(e){return e>Pr?e*e*e:$c*(e-Lc)}function Oo(e){return 255*(e<=.0031308?12.92*e:1.055*Math.pow(e,1/2.4)-.055)}function Fo(e){return(e/=255)<=.04045?e/12.92:Math.pow((e+.055)/1.055,2.4)}function mh(e){if(e instanceof fn)return new fn(e.h,e.c,e.l,e.opacity);if(e instanceof Qt||(e=Dc(e)),e.a===0&&e.b===0)return new fn(NaN,0<e.l&&e.l<100?0:NaN,e.l,e.opacity);var t=Math.atan2(
e.b,e.a)*Ec;return new fn(t<0?t+360:t,Math.sqrt(e.a*e.a+e.b*e.b),e.l,e.opacity)}function ll(e,t,n,r){return arguments.length===1?mh(e):new fn(e,t,n,r??1)}function fn(e,t,n,r){this.h=+e,this.c=+t,this.l=+n,this.opacity=+r}function Fc(e){if(isNaN(e.h))return new Qt(e.l,0,0,e.opacity);var t=e.h*Ac;return new Qt(e.l,Math.cos(t)*e.c,Math.sin(t)*e.c,e.opacity)}Nr(fn,ll,oa(xn,{brighter(e){return new fn(this.h,this.c,this.l+nl*(e??1),this.opacity)},darker(e){return new fn(this.h,this.c,this.l-nl*(e??1),this.opacity)},rgb(){return Fc(this).rgb()}}));var zc=-.14861,Ho=1.78277,Vo=-.29227,
ol=-.90649,la=1.97294,kc=la*ol,Mc=la*Ho,Cc=Ho*Vo-ol*zc;function bh(e){if(e instanceof Gn)return new Gn(e.h,e.s,e.l,e.opacity);e instanceof Ke||(e=zo(e));var t=e.r/255,n=e.g/255,r=e.b/255,a=(Cc*r+kc*t-Mc*n)/(Cc+kc-Mc),l=r-a,o=(la*(n-a)-Vo*l)/ol,s=Math.sqrt(o*o+l*l)/(la*a*(1-a)),c=s?Math.atan2(o,l)*Ec-120:NaN;return new Gn(c<0?c+360:c,s,a,e.opacity)}function Lt(e,t,n,r){return arguments.length===1?bh(e):new Gn(e,t,n,r??1)}function Gn(e,t,n,r){this.h=+e,this.s=+t,this.l=+n,this.opacity=+r}Nr(Gn,Lt,
oa(xn,{brighter(e){return e=e==null?Rr:Math.pow(Rr,e),new Gn(this.h,this.s,this.l*e,this.opacity)},darker(e){return e=e==null?Un:Math.pow(Un,e),new Gn(this.h,this.s,this.l*e,this.opacity)},rgb(){var e=isNaN(this.h)?0:(this.h+120)*Ac,t=+this.l,n=isNaN(this.s)?0:this.s*t*(1-t),r=Math.cos(e),a=Math.sin(e);return new Ke(255*(t+n*(zc*r+Ho*a)),255*(t+n*(Vo*r+ol*a)),255*(t+n*(la*r)),this.opacity)}}));function Bc(e,t,n,r,a){var l=e*e,o=l*e;return((1-3*e+3*l-o)*t+(4-6*l+3*o)*n+(1+3*e+3*l-3*o)*r+o*a)/6}function gh(e){var t=e.length-1;return function(n){var r=n<=0?n=0:n>=1?(n=1,t-1):Math.floor(n*t),a=e[r],l=e[r+1],o=r>0?e[r-1]:2*a-l,s=r<t-1?e[r+2]:2*l-a;return Bc((n-r/t)*t,o,a,l,s)}}function _h(e){var t=e.length;return function(n){var r=Math.floor(((n%=1)<0?++n:n)*t),a=e[(r+t-1)%t],l=e[r%t],o=e[(r+1)%t],s=e[(r+2)%t];return Bc((n-r/t)*t,a,l,o,s)}}var Io=e=>()=>e;function Ic(e,t){return function(n){
return e+n*t}}function xh(e,t,n){return e=Math.pow(e,n),t=Math.pow(t,n)-e,n=1/n,function(r){return Math.pow(e+r*t,n)}}function Go(e,t){var n=t-e;return n?Ic(e,n>180||n<-180?n-360*Math.round(n/360):n):Io(isNaN(e)?t:e)}function yh(e){return(e=+e)==1?pt:function(t,n){return n-t?xh(t,n,e):Io(isNaN(t)?n:t)}}function pt(e,t){var n=t-e;return n?Ic(e,n):Io(isNaN(e)?t:e)}var k1=(function e(t){var n=yh(t);function r(a,l){var o=n((a=Wn(a)).r,(l=Wn(l)).r),s=n(a.g,l.g),c=n(a.b,l.b),u=pt(a.opacity,l.opacity);
return function(m){return a.r=o(m),a.g=s(m),a.b=c(m),a.opacity=u(m),a+""}}return r.gamma=e,r})(1);function Gc(e){return function(t){var n=t.length,r=new Array(n),a=new Array(n),l=new Array(n),o,s;for(o=0;o<n;++o)s=Wn(t[o]),r[o]=s.r||0,a[o]=s.g||0,l[o]=s.b||0;return r=e(r),a=e(a),l=e(l),s.opacity=1,function(c){return s.r=r(c),s.g=a(c),s.b=l(c),s+""}}}var Uc=Gc(gh),M1=Gc(_h);function Lr(e,t){return e=+e,t=+t,function(n){return e*(1-n)+t*n}}var wh=/[-+]?(?:\d+\.?\d*|\.?\d+)(?:[eE][-+]?\d+)?/g,C1=new RegExp(wh.source,"g");var Hc=180/Math.PI,Bo={translateX:0,translateY:0,rotate:0,skewX:0,scaleX:1,scaleY:1};function Wc(e,t,n,r,a,l){var o,s,c;return(o=Math.sqrt(e*e+t*t))&&(e/=o,t/=o),(c=e*n+t*r)&&(n-=e*c,r-=t*c),(s=Math.sqrt(n*n+r*r))&&(n/=s,r/=s,c/=s),e*r<t*n&&(e=-e,t=-t,c=-c,o=-o),{translateX:a,translateY:l,rotate:Math.atan2(t,e)*Hc,skewX:Math.atan(c)*Hc,scaleX:o,scaleY:s}}var il;function vh(e){let t=new(typeof DOMMatrix=="function"?DOMMatrix:WebKitCSSMatrix)(e+"");return t.isIdentity?Bo:Wc(t.a,t.b,t.c,t.d,t.e,t.f)}
function Sh(e){return e==null||(il||(il=document.createElementNS("http://www.w3.org/2000/svg","g")),il.setAttribute("transform",e),!(e=il.transform.baseVal.consolidate()))?Bo:(e=e.matrix,Wc(e.a,e.b,e.c,e.d,e.e,e.f))}function Yc(e,t,n,r){function a(u){return u.length?u.pop()+" ":""}function l(u,m,h,g,_,S){if(u!==h||m!==g){var k=_.push("translate(",null,t,null,n);S.push({i:k-4,x:Lr(u,h)},{i:k-2,x:Lr(m,g)})}else(h||g)&&_.push("translate("+h+t+g+n)}function o(u,m,h,g){u!==m?(u-m>180?m+=360:m-u>180&&
(u+=360),g.push({i:h.push(a(h)+"rotate(",null,r)-2,x:Lr(u,m)})):m&&h.push(a(h)+"rotate("+m+r)}function s(u,m,h,g){u!==m?g.push({i:h.push(a(h)+"skewX(",null,r)-2,x:Lr(u,m)}):m&&h.push(a(h)+"skewX("+m+r)}function c(u,m,h,g,_,S){if(u!==h||m!==g){var k=_.push(a(_)+"scale(",null,",",null,")");S.push({i:k-4,x:Lr(u,h)},{i:k-2,x:Lr(m,g)})}else(h!==1||g!==1)&&_.push(a(_)+"scale("+h+","+g+")")}return function(u,m){var h=[],g=[];return u=e(u),m=e(m),l(u.translateX,u.translateY,m.translateX,m.translateY,h,g),
o(u.rotate,m.rotate,h,g),s(u.skewX,m.skewX,h,g),c(u.scaleX,u.scaleY,m.scaleX,m.scaleY,h,g),u=m=null,function(_){for(var S=-1,k=g.length,M;++S<k;)h[(M=g[S]).i]=M.x(_);return h.join("")}}}var T1=Yc(vh,"px, ","px)","deg)"),A1=Yc(Sh,", ",")",")"),kh=1e-12;function Vc(e){return((e=Math.exp(e))+1/e)/2}function Mh(e){return((e=Math.exp(e))-1/e)/2}function Ch(e){return((e=Math.exp(2*e))-1)/(e+1)}var E1=(function e(t,n,r){function a(l,o){var s=l[0],c=l[1],u=l[2],m=o[0],h=o[1],g=o[2],_=m-s,S=h-c,k=_*_+S*S,
M,A;if(k<kh)A=Math.log(g/u)/t,M=function(I){return[s+I*_,c+I*S,u*Math.exp(t*I*A)]};else{var v=Math.sqrt(k),C=(g*g-u*u+r*k)/(2*u*n*v),w=(g*g-u*u-r*k)/(2*g*n*v),O=Math.log(Math.sqrt(C*C+1)-C),N=Math.log(Math.sqrt(w*w+1)-w);A=(N-O)/t,M=function(I){var H=I*A,Z=Vc(O),G=u/(n*v)*(Z*Ch(t*H+O)-Mh(O));return[s+G*_,c+G*S,u*Z/Vc(t*H+O)]}}return M.duration=Math.abs(A)*1e3*t/Math.SQRT2,M}return a.rho=function(l){var o=Math.max(.001,+l),s=o*o,c=s*s;return e(o,s,c)},a})(Math.SQRT2,2,4);function qc(e){return function(t,n){
var r=e((t=al(t)).h,(n=al(n)).h),a=pt(t.s,n.s),l=pt(t.l,n.l),o=pt(t.opacity,n.opacity);return function(s){return t.h=r(s),t.s=a(s),t.l=l(s),t.opacity=o(s),t+""}}}var P1=qc(Go),R1=qc(pt);function jc(e){return function(t,n){var r=e((t=ll(t)).h,(n=ll(n)).h),a=pt(t.c,n.c),l=pt(t.l,n.l),o=pt(t.opacity,n.opacity);return function(s){return t.h=r(s),t.c=a(s),t.l=l(s),t.opacity=o(s),t+""}}}var N1=jc(Go),L1=jc(pt);function Kc(e){return(function t(n){n=+n;function r(a,l){var o=e((a=Lt(a)).h,(l=Lt(l)).h),s=pt(a.s,l.s),c=pt(a.l,l.l),u=pt(a.opacity,l.opacity);return function(m){return a.h=o(m),a.s=s(m),a.l=c(Math.pow(m,n)),a.opacity=u(m),a+""}}return r.gamma=t,r})(1)}var $1=Kc(Go),sl=Kc(pt);function X(e){for(var t=e.length/6|0,n=new Array(t),r=0;r<t;)n[r]="#"+e.slice(r*6,++r*6);return n}var z1=X("1f77b4ff7f0e2ca02cd627289467bd8c564be377c27f7f7fbcbd2217becf"),H1=X("7fc97fbeaed4fdc086ffff99386cb0f0027fbf5b17666666"),V1=X("1b9e77d95f027570b3e7298a66a61ee6ab02a6761d666666"),B1=X("4269d0efb118ff725c6cc5b03ca951ff8ab7a463f297bbf59c6b4e9498a0"),I1=X("a6cee31f78b4b2df8a33a02cfb9a99e31a1cfdbf6fff7f00cab2d66a3d9affff99b15928"),G1=X("fbb4aeb3cde3ccebc5decbe4fed9a6ffffcce5d8bdfddaecf2f2f2"),U1=X(
"b3e2cdfdcdaccbd5e8f4cae4e6f5c9fff2aef1e2cccccccc"),W1=X("e41a1c377eb84daf4a984ea3ff7f00ffff33a65628f781bf999999"),Y1=X("66c2a5fc8d628da0cbe78ac3a6d854ffd92fe5c494b3b3b3"),q1=X("8dd3c7ffffb3bebadafb807280b1d3fdb462b3de69fccde5d9d9d9bc80bdccebc5ffed6f"),j1=X("4e79a7f28e2ce1575976b7b259a14fedc949af7aa1ff9da79c755fbab0ab"),ye=e=>Uc(e[e.length-1]),Th=new Array(3).concat("d8b365f5f5f55ab4ac","a6611adfc27d80cdc1018571","a6611adfc27df5f5f580cdc1018571","8c510ad8b365f6e8c3c7eae55ab4ac01665e","8c510ad8b3\
65f6e8c3f5f5f5c7eae55ab4ac01665e","8c510abf812ddfc27df6e8c3c7eae580cdc135978f01665e","8c510abf812ddfc27df6e8c3f5f5f5c7eae580cdc135978f01665e","5430058c510abf812ddfc27df6e8c3c7eae580cdc135978f01665e003c30","5430058c510abf812ddfc27df6e8c3f5f5f5c7eae580cdc135978f01665e003c30").map(X),K1=ye(Th),Ah=new Array(3).concat("af8dc3f7f7f77fbf7b","7b3294c2a5cfa6dba0008837","7b3294c2a5cff7f7f7a6dba0008837","762a83af8dc3e7d4e8d9f0d37fbf7b1b7837","762a83af8dc3e7d4e8f7f7f7d9f0d37fbf7b1b7837","762a839970abc2a5cfe\
7d4e8d9f0d3a6dba05aae611b7837","762a839970abc2a5cfe7d4e8f7f7f7d9f0d3a6dba05aae611b7837","40004b762a839970abc2a5cfe7d4e8d9f0d3a6dba05aae611b783700441b","40004b762a839970abc2a5cfe7d4e8f7f7f7d9f0d3a6dba05aae611b783700441b").map(X),J1=ye(Ah),Eh=new Array(3).concat("e9a3c9f7f7f7a1d76a","d01c8bf1b6dab8e1864dac26","d01c8bf1b6daf7f7f7b8e1864dac26","c51b7de9a3c9fde0efe6f5d0a1d76a4d9221","c51b7de9a3c9fde0eff7f7f7e6f5d0a1d76a4d9221","c51b7dde77aef1b6dafde0efe6f5d0b8e1867fbc414d9221","c51b7dde77aef1b6dafde0\
eff7f7f7e6f5d0b8e1867fbc414d9221","8e0152c51b7dde77aef1b6dafde0efe6f5d0b8e1867fbc414d9221276419","8e0152c51b7dde77aef1b6dafde0eff7f7f7e6f5d0b8e1867fbc414d9221276419").map(X),Z1=ye(Eh),Ph=new Array(3).concat("998ec3f7f7f7f1a340","5e3c99b2abd2fdb863e66101","5e3c99b2abd2f7f7f7fdb863e66101","542788998ec3d8daebfee0b6f1a340b35806","542788998ec3d8daebf7f7f7fee0b6f1a340b35806","5427888073acb2abd2d8daebfee0b6fdb863e08214b35806","5427888073acb2abd2d8daebf7f7f7fee0b6fdb863e08214b35806","2d004b5427888073acb\
2abd2d8daebfee0b6fdb863e08214b358067f3b08","2d004b5427888073acb2abd2d8daebf7f7f7fee0b6fdb863e08214b358067f3b08").map(X),X1=ye(Ph),Rh=new Array(3).concat("ef8a62f7f7f767a9cf","ca0020f4a58292c5de0571b0","ca0020f4a582f7f7f792c5de0571b0","b2182bef8a62fddbc7d1e5f067a9cf2166ac","b2182bef8a62fddbc7f7f7f7d1e5f067a9cf2166ac","b2182bd6604df4a582fddbc7d1e5f092c5de4393c32166ac","b2182bd6604df4a582fddbc7f7f7f7d1e5f092c5de4393c32166ac","67001fb2182bd6604df4a582fddbc7d1e5f092c5de4393c32166ac053061","67001fb218\
2bd6604df4a582fddbc7f7f7f7d1e5f092c5de4393c32166ac053061").map(X),Q1=ye(Rh),Nh=new Array(3).concat("ef8a62ffffff999999","ca0020f4a582bababa404040","ca0020f4a582ffffffbababa404040","b2182bef8a62fddbc7e0e0e09999994d4d4d","b2182bef8a62fddbc7ffffffe0e0e09999994d4d4d","b2182bd6604df4a582fddbc7e0e0e0bababa8787874d4d4d","b2182bd6604df4a582fddbc7ffffffe0e0e0bababa8787874d4d4d","67001fb2182bd6604df4a582fddbc7e0e0e0bababa8787874d4d4d1a1a1a","67001fb2182bd6604df4a582fddbc7ffffffe0e0e0bababa8787874d4d4d1a1a\
1a").map(X),eg=ye(Nh),Lh=new Array(3).concat("fc8d59ffffbf91bfdb","d7191cfdae61abd9e92c7bb6","d7191cfdae61ffffbfabd9e92c7bb6","d73027fc8d59fee090e0f3f891bfdb4575b4","d73027fc8d59fee090ffffbfe0f3f891bfdb4575b4","d73027f46d43fdae61fee090e0f3f8abd9e974add14575b4","d73027f46d43fdae61fee090ffffbfe0f3f8abd9e974add14575b4","a50026d73027f46d43fdae61fee090e0f3f8abd9e974add14575b4313695","a50026d73027f46d43fdae61fee090ffffbfe0f3f8abd9e974add14575b4313695").map(X),tg=ye(Lh),$h=new Array(3).concat("fc8d59ff\
ffbf91cf60","d7191cfdae61a6d96a1a9641","d7191cfdae61ffffbfa6d96a1a9641","d73027fc8d59fee08bd9ef8b91cf601a9850","d73027fc8d59fee08bffffbfd9ef8b91cf601a9850","d73027f46d43fdae61fee08bd9ef8ba6d96a66bd631a9850","d73027f46d43fdae61fee08bffffbfd9ef8ba6d96a66bd631a9850","a50026d73027f46d43fdae61fee08bd9ef8ba6d96a66bd631a9850006837","a50026d73027f46d43fdae61fee08bffffbfd9ef8ba6d96a66bd631a9850006837").map(X),ng=ye($h),Dh=new Array(3).concat("fc8d59ffffbf99d594","d7191cfdae61abdda42b83ba","d7191cfdae61ff\
ffbfabdda42b83ba","d53e4ffc8d59fee08be6f59899d5943288bd","d53e4ffc8d59fee08bffffbfe6f59899d5943288bd","d53e4ff46d43fdae61fee08be6f598abdda466c2a53288bd","d53e4ff46d43fdae61fee08bffffbfe6f598abdda466c2a53288bd","9e0142d53e4ff46d43fdae61fee08be6f598abdda466c2a53288bd5e4fa2","9e0142d53e4ff46d43fdae61fee08bffffbfe6f598abdda466c2a53288bd5e4fa2").map(X),rg=ye(Dh),Oh=new Array(3).concat("e5f5f999d8c92ca25f","edf8fbb2e2e266c2a4238b45","edf8fbb2e2e266c2a42ca25f006d2c","edf8fbccece699d8c966c2a42ca25f006d2\
c","edf8fbccece699d8c966c2a441ae76238b45005824","f7fcfde5f5f9ccece699d8c966c2a441ae76238b45005824","f7fcfde5f5f9ccece699d8c966c2a441ae76238b45006d2c00441b").map(X),ag=ye(Oh),Fh=new Array(3).concat("e0ecf49ebcda8856a7","edf8fbb3cde38c96c688419d","edf8fbb3cde38c96c68856a7810f7c","edf8fbbfd3e69ebcda8c96c68856a7810f7c","edf8fbbfd3e69ebcda8c96c68c6bb188419d6e016b","f7fcfde0ecf4bfd3e69ebcda8c96c68c6bb188419d6e016b","f7fcfde0ecf4bfd3e69ebcda8c96c68c6bb188419d810f7c4d004b").map(X),lg=ye(Fh),zh=new Array(
3).concat("e0f3dba8ddb543a2ca","f0f9e8bae4bc7bccc42b8cbe","f0f9e8bae4bc7bccc443a2ca0868ac","f0f9e8ccebc5a8ddb57bccc443a2ca0868ac","f0f9e8ccebc5a8ddb57bccc44eb3d32b8cbe08589e","f7fcf0e0f3dbccebc5a8ddb57bccc44eb3d32b8cbe08589e","f7fcf0e0f3dbccebc5a8ddb57bccc44eb3d32b8cbe0868ac084081").map(X),Jc=ye(zh),Hh=new Array(3).concat("fee8c8fdbb84e34a33","fef0d9fdcc8afc8d59d7301f","fef0d9fdcc8afc8d59e34a33b30000","fef0d9fdd49efdbb84fc8d59e34a33b30000","fef0d9fdd49efdbb84fc8d59ef6548d7301f990000","fff7ecfee8\
c8fdd49efdbb84fc8d59ef6548d7301f990000","fff7ecfee8c8fdd49efdbb84fc8d59ef6548d7301fb300007f0000").map(X),og=ye(Hh),Vh=new Array(3).concat("ece2f0a6bddb1c9099","f6eff7bdc9e167a9cf02818a","f6eff7bdc9e167a9cf1c9099016c59","f6eff7d0d1e6a6bddb67a9cf1c9099016c59","f6eff7d0d1e6a6bddb67a9cf3690c002818a016450","fff7fbece2f0d0d1e6a6bddb67a9cf3690c002818a016450","fff7fbece2f0d0d1e6a6bddb67a9cf3690c002818a016c59014636").map(X),ig=ye(Vh),Bh=new Array(3).concat("ece7f2a6bddb2b8cbe","f1eef6bdc9e174a9cf0570b0",
"f1eef6bdc9e174a9cf2b8cbe045a8d","f1eef6d0d1e6a6bddb74a9cf2b8cbe045a8d","f1eef6d0d1e6a6bddb74a9cf3690c00570b0034e7b","fff7fbece7f2d0d1e6a6bddb74a9cf3690c00570b0034e7b","fff7fbece7f2d0d1e6a6bddb74a9cf3690c00570b0045a8d023858").map(X),sg=ye(Bh),Ih=new Array(3).concat("e7e1efc994c7dd1c77","f1eef6d7b5d8df65b0ce1256","f1eef6d7b5d8df65b0dd1c77980043","f1eef6d4b9dac994c7df65b0dd1c77980043","f1eef6d4b9dac994c7df65b0e7298ace125691003f","f7f4f9e7e1efd4b9dac994c7df65b0e7298ace125691003f","f7f4f9e7e1efd4b9d\
ac994c7df65b0e7298ace125698004367001f").map(X),fg=ye(Ih),Gh=new Array(3).concat("fde0ddfa9fb5c51b8a","feebe2fbb4b9f768a1ae017e","feebe2fbb4b9f768a1c51b8a7a0177","feebe2fcc5c0fa9fb5f768a1c51b8a7a0177","feebe2fcc5c0fa9fb5f768a1dd3497ae017e7a0177","fff7f3fde0ddfcc5c0fa9fb5f768a1dd3497ae017e7a0177","fff7f3fde0ddfcc5c0fa9fb5f768a1dd3497ae017e7a017749006a").map(X),cg=ye(Gh),Uh=new Array(3).concat("edf8b17fcdbb2c7fb8","ffffcca1dab441b6c4225ea8","ffffcca1dab441b6c42c7fb8253494","ffffccc7e9b47fcdbb41b6c4\
2c7fb8253494","ffffccc7e9b47fcdbb41b6c41d91c0225ea80c2c84","ffffd9edf8b1c7e9b47fcdbb41b6c41d91c0225ea80c2c84","ffffd9edf8b1c7e9b47fcdbb41b6c41d91c0225ea8253494081d58").map(X),ug=ye(Uh),Wh=new Array(3).concat("f7fcb9addd8e31a354","ffffccc2e69978c679238443","ffffccc2e69978c67931a354006837","ffffccd9f0a3addd8e78c67931a354006837","ffffccd9f0a3addd8e78c67941ab5d238443005a32","ffffe5f7fcb9d9f0a3addd8e78c67941ab5d238443005a32","ffffe5f7fcb9d9f0a3addd8e78c67941ab5d238443006837004529").map(X),dg=ye(Wh),Yh=new Array(
3).concat("fff7bcfec44fd95f0e","ffffd4fed98efe9929cc4c02","ffffd4fed98efe9929d95f0e993404","ffffd4fee391fec44ffe9929d95f0e993404","ffffd4fee391fec44ffe9929ec7014cc4c028c2d04","ffffe5fff7bcfee391fec44ffe9929ec7014cc4c028c2d04","ffffe5fff7bcfee391fec44ffe9929ec7014cc4c02993404662506").map(X),pg=ye(Yh),qh=new Array(3).concat("ffeda0feb24cf03b20","ffffb2fecc5cfd8d3ce31a1c","ffffb2fecc5cfd8d3cf03b20bd0026","ffffb2fed976feb24cfd8d3cf03b20bd0026","ffffb2fed976feb24cfd8d3cfc4e2ae31a1cb10026","ffffccffed\
a0fed976feb24cfd8d3cfc4e2ae31a1cb10026","ffffccffeda0fed976feb24cfd8d3cfc4e2ae31a1cbd0026800026").map(X),hg=ye(qh),jh=new Array(3).concat("deebf79ecae13182bd","eff3ffbdd7e76baed62171b5","eff3ffbdd7e76baed63182bd08519c","eff3ffc6dbef9ecae16baed63182bd08519c","eff3ffc6dbef9ecae16baed64292c62171b5084594","f7fbffdeebf7c6dbef9ecae16baed64292c62171b5084594","f7fbffdeebf7c6dbef9ecae16baed64292c62171b508519c08306b").map(X),mg=ye(jh),Kh=new Array(3).concat("e5f5e0a1d99b31a354","edf8e9bae4b374c476238b45",
"edf8e9bae4b374c47631a354006d2c","edf8e9c7e9c0a1d99b74c47631a354006d2c","edf8e9c7e9c0a1d99b74c47641ab5d238b45005a32","f7fcf5e5f5e0c7e9c0a1d99b74c47641ab5d238b45005a32","f7fcf5e5f5e0c7e9c0a1d99b74c47641ab5d238b45006d2c00441b").map(X),bg=ye(Kh),Jh=new Array(3).concat("f0f0f0bdbdbd636363","f7f7f7cccccc969696525252","f7f7f7cccccc969696636363252525","f7f7f7d9d9d9bdbdbd969696636363252525","f7f7f7d9d9d9bdbdbd969696737373525252252525","fffffff0f0f0d9d9d9bdbdbd969696737373525252252525","fffffff0f0f0d9d9d\
9bdbdbd969696737373525252252525000000").map(X),gg=ye(Jh),Zh=new Array(3).concat("efedf5bcbddc756bb1","f2f0f7cbc9e29e9ac86a51a3","f2f0f7cbc9e29e9ac8756bb154278f","f2f0f7dadaebbcbddc9e9ac8756bb154278f","f2f0f7dadaebbcbddc9e9ac8807dba6a51a34a1486","fcfbfdefedf5dadaebbcbddc9e9ac8807dba6a51a34a1486","fcfbfdefedf5dadaebbcbddc9e9ac8807dba6a51a354278f3f007d").map(X),_g=ye(Zh),Xh=new Array(3).concat("fee0d2fc9272de2d26","fee5d9fcae91fb6a4acb181d","fee5d9fcae91fb6a4ade2d26a50f15","fee5d9fcbba1fc9272fb6a4a\
de2d26a50f15","fee5d9fcbba1fc9272fb6a4aef3b2ccb181d99000d","fff5f0fee0d2fcbba1fc9272fb6a4aef3b2ccb181d99000d","fff5f0fee0d2fcbba1fc9272fb6a4aef3b2ccb181da50f1567000d").map(X),xg=ye(Xh),Qh=new Array(3).concat("fee6cefdae6be6550d","feeddefdbe85fd8d3cd94701","feeddefdbe85fd8d3ce6550da63603","feeddefdd0a2fdae6bfd8d3ce6550da63603","feeddefdd0a2fdae6bfd8d3cf16913d948018c2d04","fff5ebfee6cefdd0a2fdae6bfd8d3cf16913d948018c2d04","fff5ebfee6cefdd0a2fdae6bfd8d3cf16913d94801a636037f2704").map(X),yg=ye(Qh);var wg=sl(Lt(300,.5,0),Lt(-240,.5,1)),vg=sl(Lt(-100,.75,.35),Lt(80,1.5,.8)),Sg=sl(Lt(260,.75,.35),Lt(80,1.5,.8)),kg=Lt();var Mg=Wn(),Cg=Math.PI/3,Tg=Math.PI*2/3;function fl(e){var t=e.length;return function(n){return e[Math.max(0,Math.min(t-1,Math.floor(n*t)))]}}var Ag=fl(X("44015444025645045745055946075a46085c460a5d460b5e470d60470e6147106347116447136548146748166848176948186a481a6c481b6d481c6e481d6f481f70482071482173482374482475482576482677482878482979472a7a472c7a472d7b472e7c472f7d46307e46327e46337f463480453581453781453882443983443a83443b84433d84433e85423f854240864241864142874144874045884046883f47883f48893e49893e4a893e4c8a3d4d8a3d4e8a3c4f8a3c508b3b518b3\
b528b3a538b3a548c39558c39568c38588c38598c375a8c375b8d365c8d365d8d355e8d355f8d34608d34618d33628d33638d32648e32658e31668e31678e31688e30698e306a8e2f6b8e2f6c8e2e6d8e2e6e8e2e6f8e2d708e2d718e2c718e2c728e2c738e2b748e2b758e2a768e2a778e2a788e29798e297a8e297b8e287c8e287d8e277e8e277f8e27808e26818e26828e26828e25838e25848e25858e24868e24878e23888e23898e238a8d228b8d228c8d228d8d218e8d218f8d21908d21918c20928c20928c20938c1f948c1f958b1f968b1f978b1f988b1f998a1f9a8a1e9b8a1e9c891e9d891f9e891f9f881fa0881fa1881fa1871fa\
28720a38620a48621a58521a68522a78522a88423a98324aa8325ab8225ac8226ad8127ad8128ae8029af7f2ab07f2cb17e2db27d2eb37c2fb47c31b57b32b67a34b67935b77937b87838b9773aba763bbb753dbc743fbc7340bd7242be7144bf7046c06f48c16e4ac16d4cc26c4ec36b50c46a52c56954c56856c66758c7655ac8645cc8635ec96260ca6063cb5f65cb5e67cc5c69cd5b6ccd5a6ece5870cf5773d05675d05477d1537ad1517cd2507fd34e81d34d84d44b86d54989d5488bd6468ed64590d74393d74195d84098d83e9bd93c9dd93ba0da39a2da37a5db36a8db34aadc32addc30b0dd2fb2dd2db5de2bb8de29bade28bddf2\
6c0df25c2df23c5e021c8e020cae11fcde11dd0e11cd2e21bd5e21ad8e219dae319dde318dfe318e2e418e5e419e7e419eae51aece51befe51cf1e51df4e61ef6e620f8e621fbe723fde725")),Eg=fl(X("00000401000501010601010802010902020b02020d03030f03031204041405041606051806051a07061c08071e0907200a08220b09240c09260d0a290e0b2b100b2d110c2f120d31130d34140e36150e38160f3b180f3d19103f1a10421c10441d11471e114920114b21114e22115024125325125527125829115a2a115c2c115f2d11612f116331116533106734106936106b38106c390f6e3b0f703d0f713f0f72400f74420f75\
440f764510774710784910784a10794c117a4e117b4f127b51127c52137c54137d56147d57157e59157e5a167e5c167f5d177f5f187f601880621980641a80651a80671b80681c816a1c816b1d816d1d816e1e81701f81721f817320817521817621817822817922827b23827c23827e24828025828125818326818426818627818827818928818b29818c29818e2a81902a81912b81932b80942c80962c80982d80992d809b2e7f9c2e7f9e2f7fa02f7fa1307ea3307ea5317ea6317da8327daa337dab337cad347cae347bb0357bb2357bb3367ab5367ab73779b83779ba3878bc3978bd3977bf3a77c03a76c23b75c43c75c53c74c73d73c8\
3e73ca3e72cc3f71cd4071cf4070d0416fd2426fd3436ed5446dd6456cd8456cd9466bdb476adc4869de4968df4a68e04c67e24d66e34e65e44f64e55064e75263e85362e95462ea5661eb5760ec5860ed5a5fee5b5eef5d5ef05f5ef1605df2625df2645cf3655cf4675cf4695cf56b5cf66c5cf66e5cf7705cf7725cf8745cf8765cf9785df9795df97b5dfa7d5efa7f5efa815ffb835ffb8560fb8761fc8961fc8a62fc8c63fc8e64fc9065fd9266fd9467fd9668fd9869fd9a6afd9b6bfe9d6cfe9f6dfea16efea36ffea571fea772fea973feaa74feac76feae77feb078feb27afeb47bfeb67cfeb77efeb97ffebb81febd82febf84fec1\
85fec287fec488fec68afec88cfeca8dfecc8ffecd90fecf92fed194fed395fed597fed799fed89afdda9cfddc9efddea0fde0a1fde2a3fde3a5fde5a7fde7a9fde9aafdebacfcecaefceeb0fcf0b2fcf2b4fcf4b6fcf6b8fcf7b9fcf9bbfcfbbdfcfdbf")),Pg=fl(X("00000401000501010601010802010a02020c02020e03021004031204031405041706041907051b08051d09061f0a07220b07240c08260d08290e092b10092d110a30120a32140b34150b37160b39180c3c190c3e1b0c411c0c431e0c451f0c48210c4a230c4c240c4f260c51280b53290b552b0b572d0b592f0a5b310a5c320a5e340a5f3609613809623909633b096\
43d09653e0966400a67420a68440a68450a69470b6a490b6a4a0c6b4c0c6b4d0d6c4f0d6c510e6c520e6d540f6d550f6d57106e59106e5a116e5c126e5d126e5f136e61136e62146e64156e65156e67166e69166e6a176e6c186e6d186e6f196e71196e721a6e741a6e751b6e771c6d781c6d7a1d6d7c1d6d7d1e6d7f1e6c801f6c82206c84206b85216b87216b88226a8a226a8c23698d23698f24699025689225689326679526679727669827669a28659b29649d29649f2a63a02a63a22b62a32c61a52c60a62d60a82e5fa92e5eab2f5ead305dae305cb0315bb1325ab3325ab43359b63458b73557b93556ba3655bc3754bd3853bf3952c\
03a51c13a50c33b4fc43c4ec63d4dc73e4cc83f4bca404acb4149cc4248ce4347cf4446d04545d24644d34743d44842d54a41d74b3fd84c3ed94d3dda4e3cdb503bdd513ade5238df5337e05536e15635e25734e35933e45a31e55c30e65d2fe75e2ee8602de9612bea632aeb6429eb6628ec6726ed6925ee6a24ef6c23ef6e21f06f20f1711ff1731df2741cf3761bf37819f47918f57b17f57d15f67e14f68013f78212f78410f8850ff8870ef8890cf98b0bf98c0af98e09fa9008fa9207fa9407fb9606fb9706fb9906fb9b06fb9d07fc9f07fca108fca309fca50afca60cfca80dfcaa0ffcac11fcae12fcb014fcb216fcb418fbb61afbb\
81dfbba1ffbbc21fbbe23fac026fac228fac42afac62df9c72ff9c932f9cb35f8cd37f8cf3af7d13df7d340f6d543f6d746f5d949f5db4cf4dd4ff4df53f4e156f3e35af3e55df2e661f2e865f2ea69f1ec6df1ed71f1ef75f1f179f2f27df2f482f3f586f3f68af4f88ef5f992f6fa96f8fb9af9fc9dfafda1fcffa4")),Rg=fl(X("0d088710078813078916078a19068c1b068d1d068e20068f2206902406912605912805922a05932c05942e05952f059631059733059735049837049938049a3a049a3c049b3e049c3f049c41049d43039e44039e46039f48039f4903a04b03a14c02a14e02a25002a25102a35302a35502a45601a45801\
a45901a55b01a55c01a65e01a66001a66100a76300a76400a76600a76700a86900a86a00a86c00a86e00a86f00a87100a87201a87401a87501a87701a87801a87a02a87b02a87d03a87e03a88004a88104a78305a78405a78606a68707a68808a68a09a58b0aa58d0ba58e0ca48f0da4910ea3920fa39410a29511a19613a19814a099159f9a169f9c179e9d189d9e199da01a9ca11b9ba21d9aa31e9aa51f99a62098a72197a82296aa2395ab2494ac2694ad2793ae2892b02991b12a90b22b8fb32c8eb42e8db52f8cb6308bb7318ab83289ba3388bb3488bc3587bd3786be3885bf3984c03a83c13b82c23c81c33d80c43e7fc5407ec6417d\
c7427cc8437bc9447aca457acb4679cc4778cc4977cd4a76ce4b75cf4c74d04d73d14e72d24f71d35171d45270d5536fd5546ed6556dd7566cd8576bd9586ada5a6ada5b69db5c68dc5d67dd5e66de5f65de6164df6263e06363e16462e26561e26660e3685fe4695ee56a5de56b5de66c5ce76e5be76f5ae87059e97158e97257ea7457eb7556eb7655ec7754ed7953ed7a52ee7b51ef7c51ef7e50f07f4ff0804ef1814df1834cf2844bf3854bf3874af48849f48948f58b47f58c46f68d45f68f44f79044f79143f79342f89441f89540f9973ff9983ef99a3efa9b3dfa9c3cfa9e3bfb9f3afba139fba238fca338fca537fca636fca835fc\
a934fdab33fdac33fdae32fdaf31fdb130fdb22ffdb42ffdb52efeb72dfeb82cfeba2cfebb2bfebd2afebe2afec029fdc229fdc328fdc527fdc627fdc827fdca26fdcb26fccd25fcce25fcd025fcd225fbd324fbd524fbd724fad824fada24f9dc24f9dd25f8df25f8e125f7e225f7e425f6e626f6e826f5e926f5eb27f4ed27f3ee27f3f027f2f227f1f426f1f525f0f724f0f921"));var Zc=0,Xc=1,cl=2,Uo=253,Qc=254,ia=255;function em(e){let t=e.length>1e5?101:1,n=ge(0,Math.ceil(e.length/t)).map(l=>e[l*t]??0).filter(l=>l>0&&l<1/0).sort((l,o)=>l-o),r=l=>Math.log10(n[Math.floor(l*n.length)]??1),a=Math.floor(r(.01));return n.length>0?[a,Math.max(a+1,Math.ceil(r(.99)))]:void 0}function eu({values:e,steps:t}){let n=em(e),[r,a]=n??[0,1],l=(Uo-cl)/(a-r),o=new Uint8Array(e.length);for(let s=0;s<e.length;s++){let c=e[s]??-1;c>0&&c<1/0?o[s]=Math.min(Uo,cl+Math.max(0,(Math.log10(c)-r)*
l)):o[s]=c<0?Zc:c===0?Xc:c>0?Qc:ia}return{columns:t.length,cells:o,decades:n}}var tu=(e,t)=>Jc(t?1-.85*e:.1+.9*e);function tm(e){let t=new OffscreenCanvas(ia+1,1).getContext("2d");if(!t)return new Uint32Array;let n={[Zc]:Qe("unknown"),[Xc]:Qe("zero"),[Qc]:Qe("infinite"),[ia]:Qe("nan")};for(let r of ge(0,ia+1))t.fillStyle=n[r]??tu((r-cl)/(Uo-cl),e),t.fillRect(r,0,1,1);return new Uint32Array(t.getImageData(0,0,ia+1,1).data.buffer)}function nm({columns:e,cells:t},n,r,a){let l=new Uint8Array(r*a),o=Uint32Array.
from(ge(0,e),s=>s*r/e);return n.forEach((s,c)=>{let u=Math.floor(c*a/n.length)*r;for(let m=0;m<e;m++){let h=u+(o[m]??0);l[h]=Math.max(l[h]??0,t[s*e+m]??0)}}),l}function Wo(e){let{shades:t,rows:n}=e,r=dr(null),a=na(),l=me(()=>tm(a),[a]),o=Math.max(0,Math.min(t.columns,Math.floor(e.width))),s=Math.min(n.length,Math.floor(e.height));Aa(()=>{if(o===0||s===0)return;let u=new ImageData(o,s),m=new Uint32Array(u.data.buffer);nm(t,n,o,s).forEach((h,g)=>{m[g]=l[h]??0}),r.current?.getContext("2d")?.putImageData(
u,0,0)},[t,n,o,s,l]);let c={width:`${e.width}px`,height:`${e.height}px`};return d("canvas",{class:"raster",ref:r,width:o,height:s,style:c})}function nu({decades:e}){let t=na(),n=ge(0,9).map(r=>tu(r/8,t));return d("div",{class:"legend",children:[e&&d("span",{class:"key",children:["\u2264 1e",e[0],d("i",{class:"ramp",style:{background:`linear-gradient(to right, ${n})`}}),"\u2265 1e",e[1]]}),d(ln,{colour:"zero",children:e?"zero":"finite"}),d(ln,{colour:"infinite",children:"infinite"}),d(ln,{colour:"\
nan",children:"NaN"}),d(ln,{colour:"unknown",children:"not traced"})]})}var Yn=18,rm=72;function sa(e,{row:t,column:n}){let r=e.values[t*e.steps.length+n]??-1;return r<0?null:r}var Yo=(e,t)=>`step ${e.steps[t.column]}: ${J(sa(e,t)??"not traced")}`,ru=(e,t)=>Math.max(0,Math.min(t-1,Math.floor(e)));function am({steps:e,left:t,width:n}){let r=Math.max(1,Math.ceil(e.length*56/Math.max(n,1)));return d("div",{class:"step-labels",children:[d("span",{style:{left:`${t-28}px`},children:"step"}),ge(0,Math.ceil(e.length/r)).map(a=>d("span",{style:{left:`${t+(a*r+.5)*n/e.length}\
px`},children:e[a*r]},a))]})}function au(e){let{map:t,shades:n,rows:r,selected:a}=e,l=hr(r.length,Yn),{first:o,end:s}=l,c=me(()=>r.slice(o,s),[r,o,s]),u=r.indexOf(a.row),m=t.steps.length,h=r.length*Yn,g=Math.round(Math.min(360,l.width*.3)),_=l.width-g;Jt(()=>l.reveal(Math.max(0,u)),[a,r,l.height]);let S=(w,O)=>({row:r[ru(w,r.length)]??a.row,column:ru(O,m)});function k(w){let{x:O,y:N}=w.currentTarget.getBoundingClientRect(),I=w.clientX-O-g,H=I<0?a.column:I*m/_;return S((w.clientY-N)/Yn,H)}function M(w){
let O=l.height/Yn,N={ArrowUp:[-1,0],ArrowDown:[1,0],ArrowLeft:[0,-1],ArrowRight:[0,1],PageUp:[-O,0],PageDown:[O,0],Home:[0,-m],End:[0,m]}[w.key];if(!N)return;w.preventDefault();let[I=0,H=0]=N;e.onSelect(S(u+I,a.column+H))}function A(w){let O=k(w);w.currentTarget.title=`${t.rows[O.row]}
${Yo(t,O)}`}function v(w){w.buttons===1&&l.ref.current?.scrollTo({top:w.offsetY/l.height*h-l.height/2})}let C={top:`${u*Yn}px`,left:`${g+a.column*_/m}px`,width:`${_/m}px`};return d(de,{children:[d(am,{steps:t.steps,left:g,width:_}),d("div",{class:"heat",children:[d("div",{class:"scroller",role:"application","aria-label":"Heat map; the arrow keys choose a tensor and a step",tabIndex:0,ref:l.ref,onScroll:l.onScroll,onKeyDown:M,children:d("div",{class:"sheet",style:{height:`${h}px`},onClick:w=>e.onSelect(
k(w)),onMouseMove:A,children:[d("div",{class:"in-sight",style:{top:`${o*Yn}px`},children:[d("div",{style:{width:`${g}px`},children:c.map(w=>d("div",{class:`row-name ${w===a.row?"selected":""}`,children:d("bdi",{children:t.rows[w]})},w))}),d(Wo,{shades:n,rows:c,width:_,height:c.length*Yn})]}),u>=0&&d("div",{class:"cursor",style:C})]})}),h>l.height&&d("div",{class:"minimap","aria-hidden":"true",onMouseDown:v,onMouseMove:v,children:[d(Wo,{shades:n,rows:r,width:rm,height:l.height}),d("div",{style:{top:Pt(
l.top,h),height:Pt(l.height,h)}})]})]})]})}function lm(e,t,n){let{ctx:r,bbox:a}=e,l=Math.max(2,a.width/t.length),o=(u,m)=>r.fillRect(e.valToPos(u,"x",!0)-m/2,a.top,m,a.height),[s,c]=[Qe("nan"),Qe("infinite")];r.save(),r.globalAlpha=.4,t.forEach((u,m)=>{u===null||Number.isFinite(u)||(r.fillStyle=Number.isNaN(u)?s:c,o(m,l))}),r.globalAlpha=.7,r.fillStyle=Qe("text"),o(n,devicePixelRatio),r.restore()}function om(e,{row:t,column:n}){let r=ge(0,e.steps.length),a=r.map(h=>sa(e,{row:t,column:h})),l=a.map(h=>Number.isFinite(h)?h:null),o=l.filter(
h=>h!==null),[s,c]=[Math.min(...o),Math.max(0,...o)],u=s>0&&c/s>100,m=u?Vn(h=>`1e${h}`,{size:64,incrs:[1,2,5,10,20]}):Vn(h=>J(h),{size:64});return{data:[r,u?l.map(h=>h&&Math.log10(h)):l],options:{series:[{},{stroke:Qe("layer-0"),width:2,points:{fill:Qe("layer-0")}}],scales:{x:Ja(e.steps),y:u?{}:{range:[0,c*1.1||1]}},axes:[Ka(e.steps),m],hooks:{drawAxes:[h=>lm(h,a,n)]}}}}function lu({map:e,spot:t}){let[n,r]=Ne(),a=Ea(()=>om(e,t),[e,t]),l=e.rows[t.row]??"",o=Yo(e,{row:t.row,column:n??t.column});return d(
He,{title:l,class:"series",action:d("output",{children:o}),children:d(Za,{label:`${l} by step`,height:150,draw:a,onPoint:r})})}function qo(e,t){let n=e.rows.indexOf(t);return n>=0?n:e.rows.findIndex(r=>r.startsWith(`${t} `))}function im(e,t){let n=t.findings.find(({code:l})=>l==="first_nonfinite");if(!n)return;let r=qo(e,n.subject),a=r>=0?[r]:ge(0,e.rows.length);for(let l of ge(0,e.steps.length)){let o=a.find(s=>!Number.isFinite(sa(e,{row:s,column:l})??0));if(o!==void 0)return{row:o,column:l}}}function sm(e,t){let n=e.slice(0,t).filter(r=>r===e[t]).length;return n>0?`${e[t]}.${n}`:String(e[t])}function ou(e,t){let[n=0,r=0]=t.
split(".").map(Number);return ge(0,e.length).filter(l=>e[l]===n)[r]??Math.max(0,e.findLastIndex(l=>l<=n))}function fm(e,{findings:[t]}){let n=t?qo(e,t.subject):-1;return n<0?{row:0,column:0}:{row:n,column:ou(e.steps,String(t?.step))}}function cm({title:e,map:t,overview:n}){let[r]=$e("tensor"),[a]=$e("step"),[l,o]=$e("filter"),[s,c]=Ne(0),u=me(()=>eu(t),[t]),m=me(()=>im(t,n),[t,n]),h=me(()=>{let M=gr(l);return ge(0,t.rows.length).filter(A=>M(t.rows[A]?.toLowerCase()??""))},[t,l]),g=me(()=>{let M=qo(
t,r),A=m??fm(t,n);return{row:M>=0?M:A.row,column:a?ou(t.steps,a):A.column}},[t,n,r,a,m,s]),_=({row:M,column:A})=>rn({tensor:t.rows[M]??"",step:sm(t.steps,A)});function S(){m&&(o(""),_(m),c(s+1))}let k=n.notes.find(({message:M})=>M.includes("heat map"));return d(de,{children:[d(He,{title:e,class:"filling",action:d(nu,{...u}),children:[d("div",{class:"toolbar",children:[d(br,{label:"Filter tensors",value:l,onInput:o}),d("output",{children:[h.length<t.rows.length&&`${J(h.length)} of `,Et(t.rows.length,
k?"row":"tensor"),k&&`; ${k.message}`]}),d("button",{type:"button",class:"plain",disabled:!m,onClick:S,children:m?"Jump to the first NaN or infinity":"No NaN or infinity"})]}),d(au,{map:t,shades:u,rows:h,selected:g,onSelect:_})]}),d(lu,{map:t,spot:g})]})}function iu({overview:e,runs:t}){let[n]=e.heat_maps;return n?d(dt,{load:()=>as(e.run,n.tag),children:r=>d(cm,{title:n.title,map:r,overview:e})}):d(At,{title:"This run has no traced tensors",command:`export TENSOR_TRACER_FLAGS="--enable=1 --trace\
_mode=summary --trace_dir=LOGDIR"
python train.py
tbforge convert LOGDIR`,otherRuns:t.filter(r=>r!==e.run&&r.includes("/tensor_tracer")),children:"They come from TensorFlow's Tensor Tracer."})}var ul=[{name:"overview",title:"Overview",View:ac},{name:"functions",title:"tf.functions",View:ks},{name:"scopes",title:"Scopes",View:mc},{name:"tables",title:"Tables",View:ws},{name:"tensors",title:"Tensors",View:iu},{name:"compare",title:"Compare",View:vs}];function su(e){if(e.target.matches("input, select")||e.ctrlKey||e.metaKey||e.altKey)return;let n=ul[Number(e.key)-1];n&&ot(n.name),e.key==="/"&&(e.preventDefault(),document.querySelector("input[type=search]")?.focus())}function um({current:e}){
return d("nav",{"aria-label":"Views",children:ul.map(({name:t,title:n},r)=>d("button",{type:"button","aria-current":t===e?"page":void 0,"aria-keyshortcuts":String(r+1),onClick:()=>ot(t),children:n},t))})}function dm({runs:e,reload:t}){let[n,r]=$e("run"),[a]=$e("view"),l=n||(e.findLast(s=>s.includes("/xplane"))??e[0]??""),o=ul.find(({name:s})=>s===a)??ul[0];return o?d(de,{children:[d("header",{children:[d(um,{current:o.name}),d(an,{label:"Run",value:l,options:e,onChange:r}),d("button",{type:"butt\
on",class:"plain",onClick:t,children:"Reload"})]}),d("main",{class:`view-${o.name}`,children:e.includes(l)?d(dt,{load:()=>Pa(l),children:s=>d(o.View,{overview:s,runs:e})},l):d(At,{title:l?`There is no run ${l}`:"Nothing has been converted yet",command:"tbforge convert LOGDIR",children:"Convert the profiles and traces in the log directory, give TensorBoard a few seconds to find them, and press Reload."})})]}):null}function fu(){let[e,t]=Ne(0);return Jt(()=>(document.addEventListener("keydown",su),
()=>document.removeEventListener("keydown",su)),[]),d("div",{class:"app",children:d(dt,{load:ns,children:n=>d(dm,{runs:n,reload:()=>t(e+1)})},e)})}var cu=`:root {
  color-scheme: light;
  --page: #f5f6f8;
  --card: #ffffff;
  --line: #e2e5ea;
  --text: #1d232b;
  --muted: #616b79;
  --accent: #e8710a;
  --link: #1a63c7;
  --hover: #00000009;
  --bar: #3b7dd826;
  --error: #c5221f;
  --warning: #a15c00;
  --info: #1a63c7;
  --down: #18753a;
  --frame-light: 80%;
  --frame-colour: 70%;
  --nan: #d93a3a;
  --infinite: #fda028;
  --zero: #fbfdf6;
  --unknown: #d3d5d9;
  --layer-0: #3b7dd8;
  --layer-1: #f2a032;
  --layer-2: #3aa876;
  --layer-3: #9a6fd0;
  --layer-4: #dd5450;
  --layer-5: #58c0d0;
  --layer-6: #b9c0ca;
  --layer-7: #f3d97a;
  --layer-8: #4a5568;
}

:root[data-theme="dark"] {
  color-scheme: dark;
  --page: #252629;
  --card: #303135;
  --line: #45474d;
  --text: #e8eaed;
  --muted: #a6adb7;
  --link: #8ab4f8;
  --hover: #ffffff0d;
  --bar: #6ba3f038;
  --error: #f28b82;
  --warning: #fdc663;
  --info: #8ab4f8;
  --down: #81c995;
  --frame-light: 34%;
  --frame-colour: 42%;
  --nan: #ee3d3d;
  --zero: #141c2b;
  --unknown: #55575d;
  --layer-0: #5b97e8;
  --layer-6: #6f7682;
  --layer-8: #d5dae2;
}

* {
  box-sizing: border-box;
}

body {
  margin: 0;
  background: var(--page);
  color: var(--text);
  font:
    13px / 1.45 Roboto,
    "Helvetica Neue",
    Arial,
    sans-serif;
}

h1,
h2,
p,
dl,
dd,
ul {
  margin: 0;
  padding: 0;
}

h1 {
  font-size: 17px;
  font-weight: 500;
  overflow-wrap: anywhere;
}

hgroup p {
  font-size: 14px;
  overflow-wrap: anywhere;
}

h2 {
  font-size: 14px;
  font-weight: 600;
}

code,
pre {
  font-family: "Roboto Mono", ui-monospace, monospace;
  font-size: 12px;
}

button,
input,
select {
  color: inherit;
  font: inherit;
}

button {
  padding: 0;
  border: 0;
  background: none;
  cursor: pointer;
}

input,
select,
button.plain {
  height: 30px;
  padding: 0 10px;
  border: 1px solid var(--line);
  border-radius: 5px;
  background: var(--card);
  white-space: nowrap;
}

button:disabled {
  opacity: 0.5;
  cursor: default;
}

button.link {
  color: var(--link);
  white-space: nowrap;
}

button.link:hover {
  text-decoration: underline;
}

button.plain:enabled:hover,
nav button:hover {
  background: var(--hover);
}

:focus-visible {
  outline: 2px solid var(--link);
  outline-offset: -2px;
}

.muted,
.loading {
  color: var(--muted);
}

.app {
  display: flex;
  flex-direction: column;
  height: 100vh;
}

header {
  display: flex;
  flex-wrap: wrap;
  gap: 0 10px;
  align-items: center;
  padding: 0 16px 0 4px;
  border-bottom: 1px solid var(--line);
  background: var(--card);
}

header nav {
  flex: 1;
  white-space: nowrap;
}

header nav button {
  height: 44px;
  padding: 0 14px;
  color: var(--muted);
  font-size: 14px;
}

header nav button[aria-current] {
  box-shadow: inset 0 -3px var(--accent);
  color: var(--text);
}

main {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 12px;
  min-height: 0;
  padding: 14px 16px;
  overflow: auto;
}

main > * {
  flex: none;
}
`;var uu=`.card {
  display: flex;
  flex-direction: column;
  gap: 8px;
  min-width: 0;
  padding: 12px 14px;
  border: 1px solid var(--line);
  border-radius: 7px;
  background: var(--card);
}

.card.filling {
  flex: 1 1 0;
  min-height: 320px;
}

.card.failures {
  border-color: var(--error);
}

.card-head {
  display: flex;
  gap: 16px;
  justify-content: space-between;
  white-space: nowrap;
}

.card-head h2 {
  overflow: hidden;
  text-overflow: ellipsis;
}

.toolbar {
  display: flex;
  flex-wrap: wrap;
  gap: 8px 12px;
  align-items: center;
}

.toolbar output {
  flex: 1;
  color: var(--muted);
  white-space: nowrap;
}

.choice span {
  margin-right: 6px;
  color: var(--muted);
}

.choice select {
  max-width: 36vw;
}

.empty {
  display: grid;
  gap: 10px;
  justify-items: start;
  max-width: 720px;
  margin: 12vh auto 0;
  overflow-wrap: anywhere;
}

.empty h2 {
  font-size: 17px;
}

.empty pre {
  width: 100%;
  margin: 0;
  padding: 12px 14px;
  border: 1px solid var(--line);
  border-radius: 7px;
  background: var(--card);
  white-space: pre-wrap;
}

.legend {
  display: flex;
  flex-wrap: wrap;
  gap: 2px 14px;
  color: var(--muted);
  font-size: 12px;
}

.key {
  display: inline-flex;
  gap: 5px;
  align-items: center;
}

.key i {
  width: 11px;
  height: 11px;
  border-radius: 2px;
  box-shadow: 0 0 0 1px var(--line);
}

.key i.ramp {
  width: 110px;
}

.plot {
  contain: size;
}

.findings {
  border: 1px solid var(--line);
  border-radius: 7px;
  background: var(--card);
}

.findings li {
  display: flex;
  gap: 12px;
  align-items: baseline;
  padding: 8px 14px;
  overflow-wrap: anywhere;
}

.findings li + li {
  border-top: 1px solid var(--line);
}

.findings li div {
  flex: 1;
}

.findings .error {
  --severity: var(--error);
}

.findings .warning {
  --severity: var(--warning);
}

.severity {
  width: 70px;
  border-radius: 9px;
  background: color-mix(in srgb, currentcolor 13%, transparent);
  color: var(--severity, var(--info));
  font-size: 11px;
  font-weight: 600;
  line-height: 18px;
  text-align: center;
}

.advice {
  color: var(--muted);
}

table {
  width: 100%;
  border-spacing: 0;
  font-variant-numeric: tabular-nums;
}

th,
td {
  height: 28px;
  padding: 0 10px;
  overflow: hidden;
  border-bottom: 1px solid var(--line);
  text-align: right;
  text-overflow: ellipsis;
  white-space: nowrap;
}

th {
  background: var(--card);
  color: var(--muted);
  font-weight: 500;
}

.text {
  max-width: 26vw;
  text-align: left;
}

.up {
  color: var(--error);
}

.down {
  color: var(--down);
}

.bar {
  background: linear-gradient(var(--bar), var(--bar)) right / var(--share) 20px no-repeat;
}

tbody tr:hover,
.tree-row:not(.heading):hover {
  background: var(--hover);
}

.small-table {
  overflow-x: auto;
}

.data-table {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 8px;
  min-height: 0;
}

.data-table table {
  table-layout: fixed;
}

.data-table th {
  position: sticky;
  top: 0;
}

th:not([aria-sort="none"]) button {
  color: var(--text);
}

th[aria-sort="ascending"] button::after {
  content: " \u2191" / "";
}

th[aria-sort="descending"] button::after {
  content: " \u2193" / "";
}

.scroller {
  flex: 1 1 0;
  min-width: 0;
  overflow: auto;
  overflow-anchor: none;
}
`;var du=`.figures {
  display: flex;
  flex-wrap: wrap;
  gap: 8px;
}

.figures div {
  display: grid;
  flex: 1 1 128px;
  align-content: space-between;
  max-width: 280px;
  padding: 8px 12px;
  border: 1px solid var(--line);
  border-radius: 7px;
  background: var(--card);
}

.figures dt {
  color: var(--muted);
  font-size: 12px;
}

.figures dd {
  font-size: 18px;
  white-space: nowrap;
}

.cards {
  display: flex;
  flex-wrap: wrap;
  gap: 12px;
}

.cards .card {
  flex: 1 1 max(440px, 40%);
}

.cards .card.wide {
  flex-basis: 900px;
}

.notes {
  padding-left: 18px;
  color: var(--muted);
  overflow-wrap: anywhere;
}

.modes td:last-child {
  width: 45%;
}

.stack {
  display: flex;
  height: 16px;
}

.stack i {
  min-width: 1px;
}

.view-tables {
  flex-direction: row;
}

.view-tables nav {
  width: 220px;
  overflow-y: auto;
}

.view-tables nav button {
  display: flex;
  gap: 8px;
  justify-content: space-between;
  width: 100%;
  padding: 6px 10px;
  border-radius: 5px;
  text-align: left;
}

.view-tables nav button[aria-current] {
  background: var(--bar);
}

.flame {
  max-height: 42vh;
  overflow: hidden auto;
}

.flame div {
  position: relative;
}

.flame button {
  position: absolute;
  height: 23px;
  overflow: hidden;
  border-right: 1px solid var(--card);
  border-radius: 3px;
  background: hsl(var(--hue) var(--frame-colour) var(--frame-light));
  font-size: 12px;
  text-align: left;
  text-indent: 5px;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.flame button.narrow {
  font-size: 0;
}

.flame button span {
  opacity: 0.7;
}

.flame button:hover {
  filter: brightness(1.08);
}

.flame button.faint {
  background: var(--line);
  color: var(--muted);
}

.tree > div {
  position: relative;
}

.tree-row {
  display: grid;
  grid-template-columns: 1fr 110px 110px 22%;
  width: 100%;
  height: 28px;
  line-height: 28px;
  text-align: right;
  font-variant-numeric: tabular-nums;
}

.tree-row span {
  padding: 0 10px;
}

.tree-row.heading {
  margin-bottom: -8px;
  overflow: hidden;
  border-bottom: 1px solid var(--line);
  color: var(--muted);
}

.tree-row.heading,
.tree,
.heat .scroller {
  scrollbar-gutter: stable;
}

.tree .tree-row {
  position: absolute;
  cursor: pointer;
}

.tree-row .name {
  padding-left: calc(var(--level, 0) * 16px);
  overflow: hidden;
  text-align: left;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.tree-row .name::before {
  display: inline-block;
  width: 16px;
  color: var(--muted);
  content: "";
}

[aria-expanded="true"] .name::before {
  content: "\u25BE" / "";
}

[aria-expanded="false"] .name::before {
  content: "\u25B8" / "";
}

.tree-row.match .name {
  font-weight: 700;
}

.tree:focus [aria-selected="true"] {
  background: var(--bar);
}

.step-labels {
  position: relative;
  height: 16px;
  margin-bottom: -6px;
  color: var(--muted);
  font-size: 11px;
}

.step-labels span {
  position: absolute;
  transform: translateX(-50%);
}

.heat {
  display: flex;
  flex: 1 1 0;
  gap: 8px;
  min-height: 0;
}

.sheet {
  position: relative;
  overflow: hidden;
  cursor: crosshair;
}

.in-sight {
  position: absolute;
  display: flex;
}

/* The end of a tensor's name tells most, so its start is what gets cut. */
.row-name {
  height: 18px;
  padding-right: 8px;
  overflow: hidden;
  color: var(--muted);
  direction: rtl;
  font-size: 12px;
  line-height: 18px;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.row-name.selected {
  background: var(--bar);
  color: var(--text);
}

.raster {
  display: block;
  image-rendering: pixelated;
}

.cursor {
  position: absolute;
  min-width: 2px;
  height: 18px;
  box-shadow:
    0 0 0 2px var(--text),
    inset 0 0 0 1px var(--card);
}

.minimap {
  position: relative;
  overflow: hidden;
  cursor: ns-resize;
}

.minimap div {
  position: absolute;
  width: 100%;
  min-height: 6px;
  border: 2px solid var(--text);
  pointer-events: none;
}

.sides {
  display: flex;
  flex: 1;
  flex-wrap: wrap;
  gap: 12px;
}

.sides .card {
  flex: 1 1 480px;
}

.sides .card:not(.filling) {
  align-self: start;
}

.sides .card:not(.filling) .text {
  white-space: normal;
}

.sides .card.filling {
  flex: 3 1 640px;
}
`;function D2(){let e=document.createElement("style");e.textContent=Fi+cu+uu+du,document.head.append(e),document.documentElement.lang="en",Qf(),ss(),Oi(d(fu,{}),document.body.appendChild(document.createElement("div")))}export{D2 as render};
